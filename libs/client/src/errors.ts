import { certificateAdvice, hideLinkSecrets } from '#protocol';

export interface ErrorFacts {
  status?: number;
  details?: unknown;
  retryAfterSeconds?: number;
  cause?: unknown;
}

/**
 * A call that failed. `code` is the API's error code or an A2A error's reason; `UNREACHABLE` means that no answer came,
 * and `UNEXPECTED_RESPONSE` that something other than the server, such as a proxy, answered.
 */
export class RestanteError extends Error {
  override readonly name = 'RestanteError';
  readonly status?: number;
  readonly details?: unknown;
  readonly retryAfterSeconds?: number;

  constructor(
    readonly code: string,
    message: string,
    { status, details, retryAfterSeconds, cause }: ErrorFacts = {},
  ) {
    super(hideLinkSecrets(message), { cause });
    this.status = status;
    this.details = details;
    this.retryAfterSeconds = retryAfterSeconds;
  }
}

export function hasCode(error: unknown, ...codes: string[]): error is RestanteError {
  return error instanceof RestanteError && codes.includes(error.code);
}

/** Whether the same call may work later: the server is away, busy or paused. */
export function isTemporary(error: unknown): boolean {
  if (!(error instanceof RestanteError) || error.code === 'LOOP_LIMIT') return false;
  const status = error.status ?? 0;
  return ['UNREACHABLE', 'UNEXPECTED_RESPONSE'].includes(error.code) || status === 429 || status >= 500;
}

export function errorMessage(error: unknown): string {
  return hideLinkSecrets(error instanceof Error ? error.message : String(error));
}

/** Node's HTTP errors carry the reason in `code`, and `fetch` keeps such an error in `cause`. */
export function unreachable(url: string, error: unknown): RestanteError {
  const cause = error instanceof Error && error.cause instanceof Error ? error.cause : error;
  const reason = (cause as NodeJS.ErrnoException).code;
  const why = typeof reason === 'string' ? reason : errorMessage(cause);
  const advice = certificateAdvice(why);
  return new RestanteError('UNREACHABLE', `Cannot reach ${url} (${why}).${advice ? ` ${advice}` : ''}`, { cause });
}
