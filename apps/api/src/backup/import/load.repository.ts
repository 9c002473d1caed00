import pg from 'pg';
import type { RowBatch } from '#archive';
import { dataTables, OUR_RELATIONS, type Queryable, type TableShape } from '#database';

const quoted = pg.escapeIdentifier;
const IS_OURS = `c.oid IN (${OUR_RELATIONS})`;

/** Of Restante's own, since other programs may share the schema. */
export async function firstTable(transaction: Queryable): Promise<string | undefined> {
  const [table] = await transaction.query<{ name: string }>(
    `SELECT c.relname AS name FROM pg_class c WHERE c.relkind IN ('r', 'p') AND ${IS_OURS} ORDER BY 1 LIMIT 1`,
  );
  return table?.name;
}

/**
 * Fills tables that this transaction has just made, with exactly the rows given. Triggers are off, so that nothing is
 * woken or delivered twice, and foreign keys are checked at the end, so that any order of rows will do. A table's owner
 * may do both, while `session_replication_role` needs a superuser.
 */
export class TableLoader {
  private constructor(
    private readonly transaction: Queryable,
    private readonly tables: TableShape[],
    private readonly restoringSteps: string[],
  ) {}

  static async begin(transaction: Queryable): Promise<TableLoader> {
    const tables = await dataTables(transaction);
    const steps = await transaction.query<{ off: string; on: string }>(
      `SELECT format('ALTER TABLE %I DROP CONSTRAINT %I', c.relname, k.conname) AS off,
         format('ALTER TABLE %I ADD CONSTRAINT %I %s', c.relname, k.conname, pg_get_constraintdef(k.oid)) AS on
       FROM pg_constraint k JOIN pg_class c ON c.oid = k.conrelid WHERE k.contype = 'f' AND ${IS_OURS}
       UNION ALL
       SELECT format('ALTER TABLE %I DISABLE TRIGGER %I', c.relname, t.tgname),
         format('ALTER TABLE %I ENABLE TRIGGER %I', c.relname, t.tgname)
       FROM pg_trigger t JOIN pg_class c ON c.oid = t.tgrelid
       WHERE NOT t.tgisinternal AND t.tgenabled = 'O' AND c.relkind = 'r' AND ${IS_OURS}`,
    );
    for (const step of steps) await transaction.query(step.off);
    // A migration may have put rows in.
    for (const { name } of tables) await transaction.query(`DELETE FROM ${quoted(name)}`);
    return new TableLoader(
      transaction,
      tables,
      steps.map((step) => step.on),
    );
  }

  /** Returns false, and loads nothing, for a table that is not Restante's. */
  async load({ table, columns, rows }: RowBatch): Promise<boolean> {
    const shape = this.tables.find(({ name }) => name === table);
    if (!shape) return false;
    const values = columns.map((name, index) => {
      const column = shape.columns.find((known) => known.name === name);
      if (!column) throw new Error(`The export has a column that Restante does not know: ${table}.${name}.`);
      return `(line ->> ${index})::${column.type}`;
    });
    await this.transaction.query(
      `INSERT INTO ${quoted(table)} (${columns.map((name) => quoted(name)).join(', ')}) OVERRIDING SYSTEM VALUE
       SELECT ${values.join(', ')} FROM jsonb_array_elements($1::jsonb) line`,
      [`[${rows.join(',')}]`],
    );
    return true;
  }

  async finish(sequences: Record<string, string>): Promise<void> {
    await this.transaction.query(
      `SELECT setval(c.oid, value::bigint) FROM json_each_text($1) JOIN pg_class c ON c.relname = key WHERE ${IS_OURS}`,
      [JSON.stringify(sequences)],
    );
    for (const { name } of this.tables) await this.transaction.query(`ANALYZE ${quoted(name)}`);
    for (const step of this.restoringSteps) await this.transaction.query(step);
  }
}
