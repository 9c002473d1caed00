import { once } from 'node:events';
import { onlyRow, type Reader, type Session } from '#database';

const NOTIFY_WAIT_MS = 3000;

export interface ServerFacts {
  version: number;
  encoding: string;
  durable: boolean;
  standby: boolean;
  mayCreate: boolean;
  setUp: boolean;
}

export async function serverFacts(reader: Reader): Promise<ServerFacts> {
  const rows = await reader.query<ServerFacts>(
    `SELECT current_setting('server_version_num')::integer / 10000 AS version,
       current_setting('server_encoding') AS encoding,
       current_setting('fsync') = 'on' AND current_setting('synchronous_commit') <> 'off' AS durable,
       pg_is_in_recovery() AS standby,
       has_database_privilege(current_database(), 'CREATE')
         AND coalesce(has_schema_privilege(current_schema(), 'CREATE'), false) AS "mayCreate",
       to_regclass('migrations') IS NOT NULL AND to_regclass('server_facts') IS NOT NULL AS "setUp"`,
  );
  return onlyRow(rows);
}

/** Whether a notification from one connection reaches another, which it does not through a transaction pooler. */
export async function notificationArrives(listener: Session, sender: Reader): Promise<boolean> {
  await listener.query('LISTEN restante_doctor');
  const arrived = once(listener.client, 'notification', { signal: AbortSignal.timeout(NOTIFY_WAIT_MS) }).then(
    () => true,
    () => false,
  );
  await sender.query('NOTIFY restante_doctor');
  return arrived.finally(() => listener.close());
}
