export const ATTEMPT_SECONDS = 15;

/** Runs one call to a receiver, with a signal that aborts when its time is up or the server stops. */
export async function withinDeadline<Result>(
  stopping: AbortSignal,
  call: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const attempt = new AbortController();
  const abort = () => {
    attempt.abort();
  };
  const timer = setTimeout(abort, ATTEMPT_SECONDS * 1000);
  stopping.addEventListener('abort', abort);
  try {
    return await call(attempt.signal);
  } finally {
    clearTimeout(timer);
    stopping.removeEventListener('abort', abort);
  }
}
