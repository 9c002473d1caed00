import type { A2aVersion } from '#protocol';

/** A row of `push_configs`, less its task. The database takes and gives it as JSON. */
export interface StoredPushConfig {
  id: string;
  /** The credential that set it up, and with which it ends. The database moves a session's or an identity's ID to its field. */
  token_id: string | null;
  session_id?: string | null;
  identity_id?: string | null;
  /** The version that set it up, in which its pushes are worded. */
  a2a_version: A2aVersion;
  url: string;
  scheme: string | null;
  /** The encrypted JSON of the headers that hold the caller's credentials. */
  sealed_headers: string;
}

export type QueuedPushConfig = StoredPushConfig & { task_id: string };

/** A config as its caller reads it back: without `token` and `credentials`. */
export interface PushConfigView {
  id: string;
  taskId: string;
  url: string;
  authentication?: { scheme: string };
}

export function pushConfigView(taskId: string, { id, url, scheme }: StoredPushConfig): PushConfigView {
  return { id, taskId, url, authentication: scheme === null ? undefined : { scheme } };
}
