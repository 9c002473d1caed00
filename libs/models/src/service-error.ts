import { isObject } from '#protocol';

const DEEPEST = 6;
const READ_CHARACTERS = 4000;

/** Everything in an error's body that describes the error, outermost first. */
function layersOf(body: unknown, depth = 0): Record<string, unknown>[] {
  if (depth > DEEPEST) return [];
  if (Array.isArray(body)) return body.slice(0, 10).flatMap((each) => layersOf(each, depth + 1));
  // A proxy's error page says nothing that its status does not.
  if (typeof body === 'string') return body.trimStart().startsWith('<') ? [] : [{ msg: body }];
  if (!isObject(body)) return [];
  return [body, ...[body.error, body.errors, body.message, body.detail].flatMap((inner) => layersOf(inner, depth + 1))];
}

/** `loc` is where a validation error names its field. */
function sentenceOf({ msg, loc }: Record<string, unknown>): string[] {
  if (typeof msg !== 'string' || msg.trim() === '') return [];
  return [Array.isArray(loc) ? `${loc.join('.')}: ${msg}` : msg.trim()];
}

const isErrorStatus = (value: number) => Number.isInteger(value) && value >= 400 && value < 600;

/** An error that a service reported, in any of the shapes that services give it. */
export class ServiceError extends Error {
  /** The response's, or for an error inside a 200 the one that its body names. */
  readonly status: number | undefined;
  /** The service's own words, which may quote the key. */
  readonly words: string;
  private readonly codes: string;

  /** `refusal` is the response, unless that was a 200. */
  constructor(
    body: unknown,
    readonly refusal?: { status: number; retryAfter?: string | null },
  ) {
    super('The service reported an error.');
    const layers = layersOf(body);
    const codes = layers.flatMap(({ code, type, status, param }) => [code, type, status, param]);
    this.status = refusal?.status ?? codes.map(Number).find(isErrorStatus);
    this.words = [...new Set(layers.flatMap(sentenceOf))].join('; ').slice(0, READ_CHARACTERS);
    this.codes = codes.filter((code) => typeof code === 'string').join(' ');
  }

  mentions(pattern: RegExp): boolean {
    return pattern.test(this.words) || pattern.test(this.codes);
  }
}

/** Whether the body of a 200, a chunk or a choice is an error and not part of an answer. */
export function reportsError(piece: unknown): boolean {
  if (Array.isArray(piece)) return piece.some((each) => isObject(each) && reportsError(each));
  if (!isObject(piece)) return false;
  if (piece.error || (Array.isArray(piece.errors) && piece.errors.length > 0)) return true;
  return !piece.choices && (typeof piece.message === 'string' || piece.detail !== undefined);
}

/** Undefined if the service reported nothing, as when it could not be reached. */
export async function serviceErrorOf(error: unknown): Promise<ServiceError | undefined> {
  if (error instanceof ServiceError) return error;
  const { APIConnectionError, APIError } = await import('openai');
  if (!(error instanceof APIError) || error instanceof APIConnectionError) return undefined;
  const status: unknown = error.status;
  const retryAfter = error.headers instanceof Headers ? error.headers.get('retry-after') : null;
  return new ServiceError(error.error, typeof status === 'number' ? { status, retryAfter } : undefined);
}
