import { inWords } from '../api/field-names.js';

const REASONS: Partial<Record<string, string>> = {
  ADDRESS_REFUSED: 'The server may not call that address',
  AGENT_THREW: 'Its code threw an error',
  CONTEXT_FULL: 'The model’s context is too small',
  CUT_OFF: 'The reply was cut off',
  FILE_NOT_READABLE: 'A model cannot read its file',
  HANDLER_THREW: 'Its code threw an error',
  IMAGE_REFUSED: 'The model cannot read its image',
  MODERATION_UNAVAILABLE: 'The moderation service is away',
  NO_AGENT_CARD: 'Its server shows no card',
  NO_SECRET: 'Its secret must be given again',
  NO_TOKEN: 'Its identity provider gave no token',
  ONLY_STANDARD_ERROR: 'Its command printed only errors',
  TIMEOUT: 'No answer in time',
  TOKEN_LIMIT: 'The model ran out of tokens',
  UNFINISHED: 'The reply was not finished',
  UNREACHABLE: 'Its service cannot be reached',
};

/** Why an answerer fails. A listener can report any code of its own, so an unknown one is spelled out. */
export function reasonInWords(reason: string): string {
  const [, status] = /^HTTP_(\d+)$/.exec(reason) ?? [];
  if (status) return `Its service answered with error ${status}`;
  const [, exitCode] = /^EXIT_(\d+)$/.exec(reason) ?? [];
  return exitCode ? `Its command ended with code ${exitCode}` : (REASONS[reason] ?? inWords(reason));
}
