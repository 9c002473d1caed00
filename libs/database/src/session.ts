import pg from 'pg';
import type { Reader } from './catalog.js';
import { applySettings } from './connection-settings.js';

export interface Session extends Reader {
  client: pg.Client;
  close(): Promise<void>;
}

/** One connection outside the pool, for work that lasts or that must not migrate anything. */
export async function openSession(connection: pg.ClientConfig): Promise<Session> {
  // A lost connection also fails the next query, which reports it.
  const client = new pg.Client({ connectionTimeoutMillis: 5000, ...connection }).on('error', () => undefined);
  await client.connect();
  await applySettings(client, connection).catch(async (error: unknown) => {
    await client.end();
    throw error;
  });
  return {
    client,
    query: async <Row>(statement: string | pg.QueryConfig, values?: unknown[]) =>
      (await client.query(statement, values)).rows as Row[],
    close: () => client.end(),
  };
}
