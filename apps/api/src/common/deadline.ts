/**
 * Runs one call to another server, with a signal that aborts after `ms` or when `stopping` does. `AbortSignal.any` would
 * leak: a signal that lasts as long as the process keeps every one that was made from it.
 */
export async function withinDeadline<Result>(
  ms: number,
  stopping: AbortSignal,
  call: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const attempt = new AbortController();
  const abort = () => attempt.abort(new Error(`The server did not answer within ${ms / 1000} s.`));
  const timer = setTimeout(abort, stopping.aborted ? 0 : ms);
  stopping.addEventListener('abort', abort);
  try {
    return await call(attempt.signal);
  } finally {
    clearTimeout(timer);
    stopping.removeEventListener('abort', abort);
  }
}
