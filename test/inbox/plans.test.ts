import { useServer } from '../support/index.js';

const server = useServer({ role: 'api' });

test('recording an attempt reads its own delivery, though it was planned while there were none', async () => {
  const readSoFar = `pg_stat_get_xact_tuples_returned('deliveries_pkey'::regclass)`;
  await server.sql(`CREATE FUNCTION rows_read_to_record() RETURNS integer LANGUAGE plpgsql AS $$
    DECLARE
      before bigint;
    BEGIN
      ANALYZE deliveries;
      PERFORM record_attempts('[]');
      INSERT INTO deliveries (kind, payload) SELECT 'answer', '{}' FROM generate_series(1, 1000);
      before := ${readSoFar};
      PERFORM record_attempts(json_build_array(json_build_object('id', id, 'attempts', 0, 'status', 'succeeded',
        'result', 'succeeded', 'durationMs', 1))) FROM deliveries WHERE position = 1;
      RETURN ${readSoFar} - before;
    END $$`);

  const [{ read }] = await server.sql('SELECT rows_read_to_record() AS read');

  expect(await server.sql(`SELECT attempts FROM deliveries WHERE status = 'succeeded'`)).toEqual([{ attempts: 1 }]);
  expect(read).toBeLessThan(10);
});
