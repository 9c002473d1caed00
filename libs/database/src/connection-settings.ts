import pg from 'pg';

/** What the SQL and the driver take for granted, and a server, a database or a role may have set otherwise. */
const ASSUMED = {
  DateStyle: 'ISO, MDY',
  IntervalStyle: 'postgres',
  TimeZone: 'UTC',
  bytea_output: 'hex',
  extra_float_digits: '1',
  client_encoding: 'UTF8',
  standard_conforming_strings: 'on',
  array_nulls: 'on',
  transform_null_equals: 'off',
  quote_all_identifiers: 'off',
  // "Lock, then read" needs a new snapshot for each statement.
  default_transaction_isolation: 'read committed',
  // A connection that listens is idle.
  idle_session_timeout: '0',
  // A process that freezes, or is cut off, in a transaction must not keep its locks.
  idle_in_transaction_session_timeout: '15s',
};

const FIRST_QUERY_MS = 5000;

type Settings = Record<string, string>;

/** By `SET`: a pooler refuses or drops `options`, and those of a URL replace ours. */
export async function applySettings(
  client: pg.ClientBase,
  { connectionString }: pg.ClientConfig,
  own: Settings = {},
): Promise<void> {
  // The embedded engine's defaults are ours already.
  const settings = Object.entries(connectionString === undefined ? own : { ...ASSUMED, ...own });
  if (settings.length === 0) return;
  const text = settings.map(([name, value]) => `SET ${name} = ${pg.escapeLiteral(value)};`).join('');
  // A pooler with no connection to spare lets a client in, and holds its first query for minutes.
  const limit = connectionString === undefined ? {} : { query_timeout: FIRST_QUERY_MS };
  await client.query({ text, ...limit });
}

/** What every pool does with a new connection. */
export function guardsFor(
  connection: pg.ClientConfig,
  own?: Settings,
): { onConnect: (client: pg.ClientBase) => unknown } {
  return {
    async onConnect(client) {
      // Between two borrowers nobody else listens, and an unheard error ends the process. The next query reports it.
      client.on('error', () => undefined);
      await applySettings(client, connection, own);
    },
  };
}
