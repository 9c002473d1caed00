/** Such as ECONNREFUSED. `fetch`, and the libraries on top of it, keep it in a `cause`. */
export function failureCodeOf(error: unknown): string | undefined {
  if (!(error instanceof Error)) return undefined;
  return 'code' in error && typeof error.code === 'string' ? error.code : failureCodeOf(error.cause);
}

/** A sentence for operators. It has the code and not the message, which may quote a URL with its secret. */
export function notReached(whom: string, error: unknown): string {
  const code = failureCodeOf(error);
  return `${whom} could not be reached${code === undefined ? '' : ` (${code})`}.`;
}
