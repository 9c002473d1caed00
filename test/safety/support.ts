/** The number of rows in each of the product's tables. */
export async function rowCounts(server) {
  const tables = await server.sql(`SELECT tablename FROM pg_tables WHERE schemaname = 'public'`);
  const counts = tables.map(({ tablename }) => `(SELECT count(*)::integer FROM ${tablename}) AS ${tablename}`);
  return (await server.sql(`SELECT ${counts.join(', ')}`))[0];
}

/** Tables that change by mere use or refusal, or on a timer. */
const BOOKKEEPING = /presence|refusal|guess|activity|counts|usage|rate|^deliver|^search/;

/** Returns a function that digests every other table, to show that nothing was written. */
export async function fingerprinter(server) {
  const tables = Object.keys(await rowCounts(server)).filter((table) => !BOOKKEEPING.test(table));
  // The other admissions are the rate limits on cards and keys, which count every request.
  const only = (table) => (table === 'admissions' ? 'WHERE agent_id IN (SELECT id FROM agents)' : '');
  // As text, since jsonb refuses U+0000.
  const row = `regexp_replace(row_to_json(t)::text, '"last_used_at":[^,}]*', '')`;
  // The rest of a channel's row changes on a timer.
  const source = (table) => (table === 'alert_channels' ? `(SELECT id, kind, target FROM ${table})` : table);
  const digests = tables.map(
    (table) =>
      `(SELECT md5(string_agg(${row}, '' ORDER BY ${row})) FROM ${source(table)} t ${only(table)}) AS ${table}`,
  );
  return async () => (await server.sql(`SELECT ${digests.join(', ')}`))[0];
}
