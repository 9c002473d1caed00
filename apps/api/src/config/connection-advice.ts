import { certificateAdvice } from '#protocol';

/** `fetch` and TypeORM keep the reason in `cause`. */
export function rootOf(error: unknown): NodeJS.ErrnoException {
  return error instanceof Error && error.cause instanceof Error ? rootOf(error.cause) : (error as Error);
}

/** A failure of several addresses has a code and no message. */
export function reasonOf(error: unknown): string {
  const { message, code } = rootOf(error);
  return (message || String(code)).replace(/\.$/, '');
}

export function fixForCertificate(error: unknown, trust?: string): string | undefined {
  return certificateAdvice(rootOf(error).code ?? '', trust);
}

/** Each is tried on the error's code followed by its message. */
const DATABASE_FIXES: [RegExp, string][] = [
  [/^TRANSACTION_POOLER/, 'Point DATABASE_URL at PostgreSQL itself, or at a pooler in session mode.'],
  [/^E(NOENT|ACCES|ISDIR) .*\b(open|read)\b/, 'Correct the path of sslrootcert, sslcert or sslkey in DATABASE_URL.'],
  [/does not support SSL/, 'Turn TLS on in PostgreSQL, or take sslmode out of DATABASE_URL.'],
  [/no encryption|(SSL|TLS).* required/i, 'Add ?sslmode=verify-full to DATABASE_URL.'],
  [/pg_hba\.conf/, "Let this user and this machine in, in PostgreSQL's pg_hba.conf."],
  [/^28|password|authentication failed/i, 'Check the user and the password in DATABASE_URL.'],
  [/^3D000|no such database/, 'Create the database, or correct its name in DATABASE_URL.'],
  [/^53300|max_client_conn|Query read timeout/, 'Allow 20 connections for each Restante process, in a pooler too.'],
  [/unsupported startup parameter/, 'Take it out of DATABASE_URL, and use ALTER ROLE … SET in its place.'],
];

/** What to do about a failure to connect to PostgreSQL. */
export function fixForDatabase(error: unknown): string {
  const { code = '', message } = rootOf(error);
  return (
    fixForCertificate(error, 'add sslrootcert=/path/to/ca.pem to DATABASE_URL') ??
    DATABASE_FIXES.find(([sign]) => sign.test(`${code} ${message}`))?.[1] ??
    'Check the host and the port in DATABASE_URL, and that PostgreSQL runs.'
  );
}
