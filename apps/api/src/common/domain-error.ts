import { isUnavailable, OverloadedError } from '#database';

/** What sort of thing went wrong. Each transport maps this to its own status. */
export type ErrorKind =
  | 'invalid'
  | 'unauthenticated'
  | 'forbidden'
  | 'not-found'
  | 'conflict'
  | 'too-large'
  | 'blocked'
  | 'rate-limited'
  | 'internal'
  | 'upstream-failed'
  | 'unavailable'
  | 'upstream-timeout';

export interface FieldProblem {
  field: string;
  description: string;
}

/** A refusal that is safe to show to the caller. `reason` is the stable name that programs match. */
export class DomainError extends Error {
  constructor(
    readonly kind: ErrorKind,
    readonly reason: string,
    message: string,
    readonly extra: { retryAfterSeconds?: number; fields?: FieldProblem[]; challenge?: string } = {},
  ) {
    super(message);
  }
}

export function invalidFields(fields: FieldProblem[]): DomainError {
  const message = fields.map(({ field, description }) => `${field} ${description}`).join('; ');
  return new DomainError('invalid', 'INVALID_REQUEST', `${message}.`, { fields });
}

export function invalidField(field: string, description: string): DomainError {
  return invalidFields([{ field, description }]);
}

const SHOWN_OF_ENTRY = 40;

/** A field's description, where one entry of its list is at fault. People know an entry by its text, not its index. */
export function aboutEntry(entry: string, fault: string): string {
  const start = entry
    .slice(0, SHOWN_OF_ENTRY)
    .toWellFormed()
    .replace(/\p{Cc}/gu, '\uFFFD');
  return `holds "${start}${entry.length > SHOWN_OF_ENTRY ? '…' : ''}", which ${fault}`;
}

/** A conflict over a value that must be unique, which a form can show at its field. */
export function taken(reason: string, field: string, message: string): DomainError {
  return new DomainError('conflict', reason, message, { fields: [{ field, description: 'is in use already' }] });
}

export function notFound(what: string): DomainError {
  return new DomainError('not-found', 'NOT_FOUND', `No such ${what}.`);
}

export function forbidden(message: string): DomainError {
  return new DomainError('forbidden', 'FORBIDDEN', message);
}

/** For a limit that people meet, and that lasts minutes. */
export function tryLater(reason: string, why: string, retryAfterSeconds: number): DomainError {
  const message = `${why} Try again in ${Math.ceil(retryAfterSeconds / 60)} min.`;
  return new DomainError('rate-limited', reason, message, { retryAfterSeconds });
}

/** Catches the refusal of a move that comes too late: the task has ended, or the lease is somebody else's. */
export function ignoreRefusal(error: unknown): void {
  if (!(error instanceof DomainError)) throw error;
}

/** Any failure as its caller may see it: what is not a known refusal shows nothing of its cause. */
export function toDomainError(error: unknown): DomainError {
  if (error instanceof DomainError) return error;
  if (error instanceof OverloadedError) {
    return new DomainError('unavailable', 'OVERLOADED', 'The server is overloaded. Try again shortly.', {
      retryAfterSeconds: 1,
    });
  }
  if (isUnavailable(error)) {
    return new DomainError('unavailable', 'DATABASE_UNAVAILABLE', 'The database is away. Try again shortly.', {
      retryAfterSeconds: 2,
    });
  }
  return new DomainError('internal', 'INTERNAL', 'The server failed. The cause is in its log.');
}
