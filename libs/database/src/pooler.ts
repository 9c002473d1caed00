import pg from 'pg';

const TIMEOUT_MS = 5000;

export class TransactionPoolerError extends Error {
  readonly code = 'TRANSACTION_POOLER';

  constructor() {
    super('it is behind a pooler in transaction mode, which loses LISTEN, settings and prepared statements');
  }
}

/**
 * Throws unless each connection has a server process to itself. A pooler in transaction mode hands one process to two
 * clients, or two to one. Nothing is set here, since it would stick to a process that other programs get.
 */
export async function assertOwnSessions(connection: pg.ClientConfig): Promise<void> {
  const timeouts = { connectionTimeoutMillis: TIMEOUT_MS, query_timeout: TIMEOUT_MS };
  const clients = [1, 2].map(() => new pg.Client({ ...timeouts, ...connection }).on('error', () => undefined));
  const processOf = async (client: pg.Client) =>
    (await client.query<{ pid: number }>('SELECT pg_backend_pid() AS pid')).rows[0]?.pid;
  try {
    const seen = new Set<number | undefined>();
    for (const client of clients) {
      await client.connect();
      const pid = await processOf(client);
      if (seen.has(pid) || pid !== (await processOf(client))) throw new TransactionPoolerError();
      seen.add(pid);
    }
  } finally {
    for (const client of clients) void client.end();
  }
}
