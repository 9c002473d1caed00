import pg from 'pg';
import { DataSource, type EntityManager, getMetadataArgsStorage } from 'typeorm';
import type { PostgresDriver } from 'typeorm/driver/postgres/PostgresDriver.js';
import { guardsFor } from './connection-settings.js';
import { isRefusedWrite, OverloadedError } from './errors.js';
import { MIGRATIONS } from './migrations/index.js';
import { SnakeCaseNaming } from './snake-case-naming.js';
import { Sockets } from './sockets.js';

const POOL_SIZE = 10;
const MAX_WAITING_QUERIES = 10_000;

/** SQL, or SQL with a name, which each connection prepares once. */
export type Statement = string | { name: string; text: string };

/** Either the database or one of its transactions. */
export interface Queryable {
  readonly manager: EntityManager;
  query<Row = unknown>(statement: Statement, values?: unknown[]): Promise<Row[]>;
}

async function run<Row>(client: pg.Pool | pg.PoolClient, statement: Statement, values?: unknown[]): Promise<Row[]> {
  const result = await client.query(
    typeof statement === 'string' ? { text: statement, values } : { ...statement, values },
  );
  return result.rows as Row[];
}

export class Database implements Queryable {
  private refusal: unknown;

  private constructor(
    readonly connection: pg.ClientConfig,
    readonly orm: DataSource,
    private readonly pool: pg.Pool,
    readonly sockets: Sockets,
  ) {}

  /** Connects, with every entity class that has been imported so far. */
  static async open(target: pg.ClientConfig, onIdleError: (error: unknown) => void): Promise<Database> {
    const sockets = new Sockets();
    // The embedded engine cannot be cut off from its own process, and is silent for as long as any statement runs.
    const overNetwork = target.connectionString !== undefined;
    const connection = {
      connectionTimeoutMillis: 5000,
      keepAlive: true,
      application_name: 'restante',
      ...(overNetwork && { stream: sockets.create }),
      ...target,
    };
    const orm = await new DataSource({
      type: 'postgres',
      driver: pg,
      extra: { ...connection, max: POOL_SIZE, idleTimeoutMillis: 60_000, ...guardsFor(connection) },
      entities: getMetadataArgsStorage().tables.map((table) => table.target),
      migrations: MIGRATIONS,
      namingStrategy: new SnakeCaseNaming(),
      installExtensions: false,
      poolErrorHandler: onIdleError,
    }).initialize();
    return new Database(connection, orm, (orm.driver as PostgresDriver).master as pg.Pool, sockets);
  }

  get manager(): EntityManager {
    return this.orm.manager;
  }

  /** The error of the latest write that the database could not store, until `forgetRefusedWrite`. */
  get refusedWrite(): unknown {
    return this.refusal;
  }

  forgetRefusedWrite(): void {
    this.refusal = undefined;
  }

  async query<Row = unknown>(statement: Statement, values?: unknown[]): Promise<Row[]> {
    if (this.pool.waitingCount > MAX_WAITING_QUERIES) throw new OverloadedError();
    return run<Row>(this.pool, statement, values).catch(this.noteAndThrow);
  }

  /** `work` must use only the transaction it is given: the embedded database deadlocks on a second connection. */
  async transaction<Result>(work: (transaction: Queryable) => Promise<Result>): Promise<Result> {
    const runner = this.orm.createQueryRunner();
    try {
      const client = (await runner.connect()) as pg.PoolClient;
      return await runner.manager.transaction((manager) =>
        work({ manager, query: (statement, values) => run(client, statement, values) }),
      );
    } catch (error) {
      return this.noteAndThrow(error);
    } finally {
      await runner.release();
    }
  }

  /** Sees everything as it was at one moment, and can neither change nor lock anything. */
  snapshot<Result>(work: (transaction: Queryable) => Promise<Result>): Promise<Result> {
    return this.transaction(async (transaction) => {
      await transaction.query('SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY');
      return work(transaction);
    });
  }

  async ping(): Promise<void> {
    await this.query('SELECT 1');
  }

  async close(): Promise<void> {
    await this.orm.destroy();
  }

  private readonly noteAndThrow = (error: unknown): never => {
    if (isRefusedWrite(error)) this.refusal = error;
    throw error;
  };
}

/** The row of a statement that always returns one. */
export function onlyRow<Row>([row]: Row[]): Row {
  if (row === undefined) throw new Error('The statement returned no row.');
  return row;
}
