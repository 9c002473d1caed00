import type { MigrationInterface, QueryRunner } from 'typeorm';

export interface SqlMigration {
  new (): MigrationInterface;
  /** The names of those that it makes. */
  readonly tables: string[];
}

/** TypeORM orders migrations by the 13-digit timestamp that ends each name. */
export function sqlMigration(name: string, scripts: readonly string[]): SqlMigration {
  return class implements MigrationInterface {
    static readonly tables = scripts.join('\n').match(/(?<=\bCREATE (UNLOGGED )?TABLE )\w+/g) ?? [];
    readonly name = name;

    async up(runner: QueryRunner): Promise<void> {
      for (const script of scripts) await runner.query(script);
    }

    down(): Promise<void> {
      return Promise.reject(new Error('Migrations run forward only: restore an export instead.'));
    }
  };
}
