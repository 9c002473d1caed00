import { execFile } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { gunzipSync } from 'node:zlib';
import { startEmbeddedDatabase } from '#database';
import { runSql } from '../support/index.js';
import { restante, rewritten } from './support.js';

export const STORED = fileURLToPath(new URL('stored', import.meta.url));
export const VERSIONS = readdirSync(STORED).filter((name) => /^\d/.test(name));

const AGE_SECONDS = 600;

/**
 * One of the things that `npm run sample` stored. Before today's server sees it, two things are changed: its times,
 * so that it is ten minutes old on any date, and the address of its receiver, which becomes the test's own.
 */
export class Sample {
  /** `database` is the one that wrote it: `postgres` or `embedded`. */
  constructor(version, database, receiverUrl) {
    this.path = (ending) => join(STORED, version, `${database}.${ending}`);
    const facts = readFileSync(this.path('json'), 'utf8');
    const stored = JSON.parse(facts);
    this.seconds = Math.round((Date.now() - Date.parse(stored.storedAt)) / 1000) - AGE_SECONDS;
    this.urls = [stored.receiverUrl, receiverUrl];
    this.facts = JSON.parse(this.#moved(facts));
  }

  async restoreDump({ connection }) {
    await runSql(connection, this.#moved(gunzipSync(readFileSync(this.path('sql.gz'))).toString()));
  }

  async importExport({ dataDir, env }) {
    const file = join(dataDir, 'export.jsonl');
    const exported = readFileSync(this.path('export.jsonl'), 'utf8');
    writeFileSync(
      file,
      rewritten(exported, (lines) => lines.map((line) => this.#moved(line))),
    );
    expect(await restante(['import', file], { ...env, ...this.facts.env })).toMatchObject({ code: 0, stderr: '' });
  }

  async unpackDirectory({ dataDir }) {
    await promisify(execFile)('tar', ['-xJf', this.path('tar.xz'), '--no-same-owner', '-C', dataDir]);
    const engine = await startEmbeddedDatabase(dataDir);
    await runSql(engine.connection, this.#moveRows()).finally(() => engine.stop());
  }

  /** A time in the year 9999 marks a push that waits its turn, and stays. */
  #moved(text) {
    return text
      .replaceAll(...this.urls)
      .replace(/(2\d{3}-\d\d-\d\d)([ T])(\d\d:\d\d:\d\d)/g, (_all, day, gap, time) => {
        const moved = new Date(Date.parse(`${day}T${time}Z`) + this.seconds * 1000);
        return moved.toISOString().slice(0, 19).replace('T', gap);
      });
  }

  /** The same in SQL, with the triggers off. */
  #moveRows() {
    const [from, to] = this.urls;
    return `SET session_replication_role = replica;
      DO $$ DECLARE c record; BEGIN
        FOR c IN SELECT table_name, column_name, udt_name FROM information_schema.columns
          JOIN pg_tables ON schemaname = table_schema AND tablename = table_name WHERE table_schema = 'public'
        LOOP
          IF c.udt_name = 'timestamptz' THEN
            EXECUTE format('UPDATE %I SET %2$I = %2$I + $1 WHERE %2$I < ''3000-01-01''', c.table_name, c.column_name)
            USING make_interval(secs => ${this.seconds});
          ELSIF c.udt_name IN ('text', 'json', 'jsonb') THEN
            EXECUTE format('UPDATE %I SET %2$I = replace(%2$I::text, $1, $2)::%3$s WHERE strpos(%2$I::text, $1) > 0',
              c.table_name, c.column_name, c.udt_name)
            USING '${from}', '${to}';
          END IF;
        END LOOP;
      END $$`;
  }
}
