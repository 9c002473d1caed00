import { Injectable } from '@nestjs/common';
import { Database, onlyRow, type Queryable } from '#database';
import type { Memory } from '../watching/decide.js';
import type { ChannelKind } from './channel.dto.js';

export interface NewChannel {
  workspaceId: string;
  kind: ChannelKind;
  /** As it is shown. */
  target: string;
  /** Slack's whole URL, or a webhook's signing secret. */
  sealedSecret: string | null;
  patienceSeconds: number;
}

export interface Channel extends NewChannel {
  id: string;
  workspace: string;
  problem: string | null;
  failingSince: Date | null;
  deliveredAt: Date | null;
  createdAt: Date;
}

export interface WatchedChannel extends Pick<Channel, 'id' | 'patienceSeconds'> {
  memory: Memory;
  version: number;
  /** Its last alert has not arrived yet. The next one waits, so they keep their order and none pile up. */
  isBusy: boolean;
  now: Date;
}

const LIVING = 'alert_channels c JOIN workspaces w ON w.id = c.workspace_id AND w.deleted_at IS NULL';
const SELECT = `SELECT c.id, c.workspace_id AS "workspaceId", w.slug AS workspace, kind, target, sealed_secret AS "sealedSecret",
  patience_seconds AS "patienceSeconds", problem, failing_since AS "failingSince", delivered_at AS "deliveredAt",
  c.created_at AS "createdAt" FROM ${LIVING}`;

@Injectable()
export class ChannelsRepository {
  constructor(private readonly database: Database) {}

  async find(id: string, from: Queryable = this.database): Promise<Channel | undefined> {
    return (await from.query<Channel>(`${SELECT} WHERE c.id = $1`, [id]))[0];
  }

  list(workspaceId: string, from: Queryable = this.database): Promise<Channel[]> {
    return from.query(`${SELECT} WHERE c.workspace_id = $1 ORDER BY c.created_at, c.id`, [workspaceId]);
  }

  async add(transaction: Queryable, channel: NewChannel): Promise<Channel> {
    const added = await transaction.query<{ id: string }>(
      `INSERT INTO alert_channels (workspace_id, kind, target, sealed_secret, patience_seconds) VALUES ($1, $2, $3, $4, $5)
       RETURNING id, signal('alerts', '')`,
      [channel.workspaceId, channel.kind, channel.target, channel.sealedSecret, channel.patienceSeconds],
    );
    return onlyRow(await transaction.query<Channel>(`${SELECT} WHERE c.id = $1`, [onlyRow(added).id]));
  }

  async setPatience(transaction: Queryable, id: string, seconds: number): Promise<void> {
    await transaction.query('UPDATE alert_channels SET patience_seconds = $2 WHERE id = $1', [id, seconds]);
  }

  /** False if it was gone already. */
  async delete(transaction: Queryable, id: string): Promise<boolean> {
    return (await transaction.query('DELETE FROM alert_channels WHERE id = $1 RETURNING 1', [id])).length > 0;
  }

  async noteSuccess(id: string): Promise<void> {
    await this.database.query(
      'UPDATE alert_channels SET delivered_at = now(), problem = NULL, failing_since = NULL WHERE id = $1',
      [id],
    );
  }

  async noteFailure(id: string, problem: string): Promise<void> {
    await this.database.query(
      'UPDATE alert_channels SET problem = $2, failing_since = coalesce(failing_since, now()) WHERE id = $1',
      [id, problem],
    );
  }

  async watchedWorkspaceIds(): Promise<string[]> {
    const rows = await this.database.query<{ id: string }>(`SELECT DISTINCT w.id FROM ${LIVING}`);
    return rows.map(({ id }) => id);
  }

  watched(workspaceId: string): Promise<WatchedChannel[]> {
    return this.database.query(
      `SELECT id, patience_seconds AS "patienceSeconds", memory, version, now(),
         coalesce((SELECT status = 'pending' FROM deliveries WHERE id = last_delivery_id), false) AS "isBusy"
       FROM alert_channels WHERE workspace_id = $1`,
      [workspaceId],
    );
  }

  /** False if the channel's memory has changed since it was read. */
  async remember(transaction: Queryable, { id, version }: WatchedChannel, memory: Memory): Promise<boolean> {
    const changed = await transaction.query(
      'UPDATE alert_channels SET memory = $3, version = version + 1 WHERE id = $1 AND version = $2 RETURNING 1',
      [id, version, JSON.stringify(memory)],
    );
    return changed.length > 0;
  }

  async setLastDelivery(transaction: Queryable, id: string, deliveryId: string): Promise<void> {
    await transaction.query('UPDATE alert_channels SET last_delivery_id = $2 WHERE id = $1', [id, deliveryId]);
  }
}
