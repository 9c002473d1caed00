/** More work is waiting for the database than it can clear soon. */
export class OverloadedError extends Error {
  constructor() {
    super('Too much work is waiting for the database.');
  }
}

// Connection faults, lack of resources, operator intervention, I/O errors, a read-only standby, a transaction that
// was idle for too long, a lock_timeout, deadlocks.
const PASSING_SQL_STATE = /^(08|53|57|58|25006|25P03|55P03|40P01|40001)/;
const SOCKET_FAULT = /^E(CONN|PIPE|TIMEDOUT|NOENT|HOSTUNREACH|NETUNREACH|NOTFOUND|AI_AGAIN)/;
// pg and TypeORM give these no code, and the last has one that other errors share.
const DRIVER_FAULT =
  /Connection terminated|timeout exceeded when trying to connect|timeout expired|not queryable|Query read timeout|after calling end on the pool|Query runner already released|not currently accepting connections/;
// The parts of PostgreSQL that handle files. It calls a read-only file system a lack of privilege, and a quota or a limit
// on a file's size an internal error.
const FILE_HANDLER = /^(md|fd|buffile)\.c$/;

function codeOf(error: unknown): string {
  return error instanceof Error && 'code' in error && typeof error.code === 'string' ? error.code : '';
}

function isFileFault(error: unknown): boolean {
  const { file = '' } = Object(error) as { file?: string };
  return ['42501', 'XX000'].includes(codeOf(error)) && FILE_HANDLER.test(file);
}

/** Whether the database could not do the work just now, as opposed to refusing it. */
export function isUnavailable(error: unknown): boolean {
  const code = codeOf(error);
  return (
    PASSING_SQL_STATE.test(code) ||
    SOCKET_FAULT.test(code) ||
    isFileFault(error) ||
    (error instanceof Error && DRIVER_FAULT.test(error.message))
  );
}

/** Whether the database neither answered nor refused in time. */
export function isSilence(error: unknown): boolean {
  return error instanceof Error && /^(Query read timeout|timeout expired)$/.test(error.message);
}

/** Whether a limit on time ended the work, as happens to whatever a frozen process had in hand. */
export function isTimeout(error: unknown): boolean {
  if (!(error instanceof Error)) return false;
  return (
    /timeout|not queryable|does not answer|Query runner already released/.test(error.message) || isTimeout(error.cause)
  );
}

/** Whether the database could not store a write: its disk is full or broken, or it is read-only. */
export function isRefusedWrite(error: unknown): boolean {
  return ['53100', '58030', '25006'].includes(codeOf(error)) || isFileFault(error);
}
