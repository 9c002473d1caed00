import { Injectable } from '@nestjs/common';
import { Database, onlyRow, type Queryable } from '#database';
import { TAG_LENGTH } from './file-urls.js';
import type { StoredFile } from './stored-file.js';

/** How long a file is kept for its next chunk, or for the message that it is on its way into. */
const SHORT_WHILE = "interval '5 minutes'";
const WHOLE_FILE = `f.id, f.bytes, f.sha256, f.filename, f.media_type AS "mediaType", f.agent_id AS "agentId",
  f.workspace_id AS "workspaceId"`;
const tagOf = (id: string) => `left(encode(sha256(convert_to(${id}::text, 'UTF8')), 'hex'), ${TAG_LENGTH})`;

export interface FileRow extends StoredFile {
  /** Safe in a header. */
  filename: string;
  mediaType: string;
  agentId: string;
  workspaceId: string;
}

export interface TasksFile extends FileRow {
  callerId: string | null;
  isLeased: boolean;
}

export interface NewFile extends Omit<FileRow, 'sha256'> {
  uploader: string;
  forAnonymous: boolean;
}

export interface FileUsage {
  bytes: number;
  anonymousBytes: number;
  quotaBytes: number;
}

type Doomed = Pick<FileRow, 'id' | 'bytes'>;

@Injectable()
export class FilesRepository {
  constructor(private readonly database: Database) {}

  async usage(workspaceId: string, from: Queryable = this.database): Promise<FileUsage> {
    const rows = await from.query<FileUsage>(
      `SELECT coalesce(bytes, 0)::float8 AS bytes, coalesce(anonymous_bytes, 0)::float8 AS "anonymousBytes",
         file_quota_bytes::float8 AS "quotaBytes"
       FROM workspaces LEFT JOIN file_usage ON workspace_id = id WHERE id = $1`,
      [workspaceId],
    );
    return onlyRow(rows);
  }

  /** The agent's files that no task has: those of one uploader, and those of all anonymous callers. */
  async unused(from: Queryable, agentId: string, uploader: string): Promise<{ own: number; anonymous: number }> {
    const rows = await from.query<{ own: number; anonymous: number }>(
      `SELECT count(*) FILTER (WHERE uploader = $2)::integer AS own,
         count(*) FILTER (WHERE for_anonymous)::integer AS anonymous
       FROM files WHERE agent_id = $1 AND erase_at > now()`,
      [agentId, uploader],
    );
    return onlyRow(rows);
  }

  /** Adds the file's row, or gives it more room. `check` sees the totals with it, and refuses by throwing. */
  reserve(file: NewFile, check: (transaction: Queryable) => Promise<void>): Promise<void> {
    const { id, workspaceId, agentId, uploader, forAnonymous, filename, mediaType, bytes } = file;
    return this.database.transaction(async (transaction) => {
      await transaction.query(
        `INSERT INTO files (id, workspace_id, agent_id, uploader, for_anonymous, filename, media_type, bytes, erase_at)
         VALUES ($1, $2, $3, $4, $5, $6, $7, $8, now() + ${SHORT_WHILE}) ON CONFLICT (id) DO UPDATE SET bytes = $8`,
        [id, workspaceId, agentId, uploader, forAnonymous, filename, mediaType, bytes],
      );
      await check(transaction);
    });
  }

  /** Returns false if the file has been given up meanwhile. */
  async addChunk(id: string, n: number, bytes: Buffer): Promise<boolean> {
    const added = await this.database.query(
      `WITH arriving AS (UPDATE files SET erase_at = now() + ${SHORT_WHILE} WHERE id = $1 AND erase_at > now() RETURNING id)
       INSERT INTO file_chunks SELECT id, $2, $3 FROM arriving RETURNING 1`,
      [id, n, bytes],
    );
    return added.length > 0;
  }

  /** Returns false unless all of its chunks are still there. An upload then has a day to be used. */
  async finish({ id, bytes, sha256 }: StoredFile, isUpload: boolean): Promise<boolean> {
    const finished = await this.database.query(
      `UPDATE files SET bytes = $2, sha256 = $3, erase_at = now() + ${isUpload ? "interval '24 hours'" : SHORT_WHILE}
       WHERE id = $1 AND erase_at > now()
         AND $2 = (SELECT coalesce(sum(octet_length(bytes)), 0) FROM file_chunks WHERE file_id = $1)::integer
       RETURNING 1`,
      [id, bytes, sha256],
    );
    return finished.length > 0;
  }

  /** For files whose message is still on its way in. */
  async keep(ids: string[]): Promise<void> {
    await this.database.query(
      `UPDATE files SET erase_at = now() + ${SHORT_WHILE} WHERE id = ANY ($1) AND erase_at > now()`,
      [ids],
    );
  }

  async chunk(id: string, n: number): Promise<Buffer | undefined> {
    const select = 'SELECT bytes FROM file_chunks WHERE file_id = $1 AND n = $2';
    return (await this.database.query<{ bytes: Buffer }>(select, [id, n]))[0]?.bytes;
  }

  /** Also keeps it from being erased before the message that names it is stored. */
  async upload(id: string): Promise<FileRow | undefined> {
    const [file] = await this.database.query<FileRow>(
      `UPDATE files f SET erase_at = CASE WHEN erase_at IS NOT NULL THEN greatest(erase_at, now() + ${SHORT_WHILE}) END
       WHERE id = $1 AND sha256 IS NOT NULL AND coalesce(erase_at > now(), true) RETURNING ${WHOLE_FILE}`,
      [id],
    );
    return file;
  }

  async ofTask(id: string, taskTag: string, leaseTag: string | undefined): Promise<TasksFile | undefined> {
    const [file] = await this.database.query<TasksFile>(
      `SELECT ${WHOLE_FILE}, (SELECT caller_id FROM tasks WHERE id = l.task_id) AS "callerId",
         EXISTS (SELECT FROM (SELECT * FROM inbox_items WHERE task_id = l.task_id OFFSET 0) i
           WHERE state = 'leased' AND ${tagOf('lease_token')} = $3) AS "isLeased"
       FROM files f JOIN task_files l ON l.file_id = f.id JOIN agents a ON a.id = f.agent_id
       WHERE f.id = $1 AND ${tagOf('l.task_id')} = $2 AND a.deleted_at IS NULL`,
      [id, taskTag, leaseTag],
    );
    return file;
  }

  /** These three give files up: from then on nothing can use them, and whoever comes by erases them. */
  giveUpUnused(ids: string[]): Promise<Doomed[]> {
    return this.giveUp('id = ANY ($1) AND erase_at IS NOT NULL', [ids]);
  }

  giveUpDue(limit: number): Promise<Doomed[]> {
    return this.giveUp('erase_at <= now() ORDER BY erase_at LIMIT $1', [limit]);
  }

  giveUpOfAgent(agentId: string, limit: number): Promise<Doomed[]> {
    return this.giveUp('agent_id = $1 LIMIT $2', [agentId, limit]);
  }

  async eraseChunksFrom(id: string, n: number): Promise<void> {
    await this.database.query('DELETE FROM file_chunks WHERE file_id = $1 AND n >= $2', [id, n]);
  }

  async erase(id: string): Promise<void> {
    await this.database.query('DELETE FROM files WHERE id = $1', [id]);
  }

  private giveUp(which: string, values: unknown[]): Promise<Doomed[]> {
    return this.database.query(
      `UPDATE files SET sha256 = NULL, erase_at = '-infinity'
       WHERE id = ANY (ARRAY(SELECT id FROM files WHERE ${which} FOR NO KEY UPDATE SKIP LOCKED)) RETURNING id, bytes`,
      values,
    );
  }
}
