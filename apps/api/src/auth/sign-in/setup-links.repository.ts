import { Injectable } from '@nestjs/common';
import { Database, type Queryable } from '#database';
import { LIVING_MEMBERS } from '../accounts/accounts.repository.js';

const AN_OWNER_EXISTS = `EXISTS (SELECT FROM ${LIVING_MEMBERS} WHERE m.role = 'owner')`;

/** The one-time link that creates a server's first owner. */
@Injectable()
export class SetupLinksRepository {
  constructor(private readonly database: Database) {}

  async hasOwner(): Promise<boolean> {
    return (await this.database.query(`SELECT WHERE ${AN_OWNER_EXISTS}`)).length > 0;
  }

  /** Ends the last link. The new one is for `main`, or else the oldest workspace. False if there is an owner already. */
  async replace(hash: string): Promise<boolean> {
    const made = await this.database.query(
      `WITH chosen AS (
         SELECT id FROM workspaces WHERE deleted_at IS NULL AND NOT ${AN_OWNER_EXISTS}
         ORDER BY slug <> 'main', created_at LIMIT 1
       ), ended AS (DELETE FROM setup_links WHERE workspace_id <> (SELECT id FROM chosen))
       INSERT INTO setup_links SELECT id, $1 FROM chosen
       ON CONFLICT (workspace_id) DO UPDATE SET hash = excluded.hash RETURNING 1`,
      [hash],
    );
    return made.length > 0;
  }

  async exists(hash: string): Promise<boolean> {
    return (await this.database.query('SELECT FROM setup_links WHERE hash = $1', [hash])).length > 0;
  }

  /** Returns its workspace's ID, or undefined if it is not the current link or there is an owner already. */
  async use(transaction: Queryable, hash: string): Promise<string | undefined> {
    const [link] = await transaction.query<{ workspaceId: string }>(
      `DELETE FROM setup_links WHERE hash = $1 AND NOT ${AN_OWNER_EXISTS} RETURNING workspace_id AS "workspaceId"`,
      [hash],
    );
    return link?.workspaceId;
  }
}
