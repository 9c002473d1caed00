import { destination, type Logger, pino } from 'pino';

const IDS_AND_CREDENTIALS = /[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}|rst_[\w-]+/gi;

/** JSON's syntax errors, and PostgreSQL's data exceptions (SQLSTATE class 22), quote the value that they choked on. */
function withoutValues(error: Error, code: unknown): string {
  const quotesValue = error instanceof SyntaxError || /^22\w{3}$/.test(String(code));
  const message = quotesValue ? error.message.replace(/["'].*/s, '…') : error.message;
  return message.replace(IDS_AND_CREDENTIALS, '…');
}

/** Only these fields of an error are logged: drivers attach queries, parameters and rows, which hold users' text. */
function describeError(error: unknown): object {
  if (!(error instanceof Error)) return { type: typeof error };
  const code = 'code' in error ? error.code : undefined;
  const message = withoutValues(error, code);
  return { type: error.name, message, code, stack: error.stack?.replace(error.message, () => message) };
}

/** JSON lines on standard error. Never give it a token, a message's text or a task's ID. */
export class Log {
  private readonly logger: Logger;

  constructor(level: string) {
    this.logger = pino(
      {
        level,
        base: undefined,
        timestamp: pino.stdTimeFunctions.isoTime,
        formatters: { level: (label) => ({ level: label }) },
        serializers: { err: describeError },
      },
      // A log on a full disk must not end the server. The lines are kept, and written with the next that fits.
      destination({ dest: 2, sync: true }).on('error', () => undefined),
    );
  }

  debug(message: string, facts: object = {}): void {
    this.logger.debug(facts, message);
  }

  info(message: string, facts: object = {}): void {
    this.logger.info(facts, message);
  }

  warn(message: string, error: unknown, facts: object = {}): void {
    this.logger.warn({ ...facts, err: error }, message);
  }

  error(message: string, error: unknown, facts: object = {}): void {
    this.logger.error({ ...facts, err: error }, message);
  }
}
