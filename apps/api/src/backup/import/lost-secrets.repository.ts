import type { Reader } from '#database';

/** What `import --lost-key` erased: by agent's handle, by workspace's slug, by where they led, and a count. */
export interface LostSecrets {
  webhooks: string[];
  modelKeys: string[];
  remoteSecrets: string[];
  moderationKeys: string[];
  alertChannels: { workspace: string; target: string }[];
  pushConfigs: number;
}

/**
 * Erases all that `SecretBox` sealed, since nothing can open it any more. A model or a moderation service stays set, so
 * that mail waits for its key and nothing passes unchecked. It runs before any trigger is installed.
 */
export async function eraseLostSecrets(transaction: Reader): Promise<LostSecrets> {
  const namesOf = async (update: string, name: string) => {
    const rows = await transaction.query<{ name: string }>(
      `WITH erased AS (${update} RETURNING ${name} AS name, deleted_at)
       SELECT name FROM erased WHERE deleted_at IS NULL ORDER BY 1`,
    );
    return rows.map((row) => row.name);
  };
  const webhooks = await namesOf(
    'UPDATE agents SET webhook_url = NULL, sealed_webhook_secret = NULL WHERE sealed_webhook_secret IS NOT NULL',
    'handle',
  );
  const modelKeys = await namesOf(
    `UPDATE agents SET hosted = hosted::jsonb - 'sealedApiKey' WHERE hosted->>'sealedApiKey' IS NOT NULL`,
    'handle',
  );
  const remoteSecrets = await namesOf(
    `UPDATE agents
     SET remote = (remote::jsonb - 'sealedUrl' - 'sealedToken') #- '{oauth,sealedClientSecret}' || '{"lostSecret": true}'
     WHERE coalesce(remote->>'sealedUrl', remote->>'sealedToken', remote#>>'{oauth,sealedClientSecret}') IS NOT NULL`,
    'handle',
  );
  const moderationKeys = await namesOf(
    `UPDATE workspaces SET moderation = moderation::jsonb #- '{endpoint,sealedApiKey}'
     WHERE moderation#>>'{endpoint,sealedApiKey}' IS NOT NULL`,
    'slug',
  );
  const alertChannels = await transaction.query<LostSecrets['alertChannels'][number]>(
    `WITH erased AS (DELETE FROM alert_channels WHERE sealed_secret IS NOT NULL RETURNING workspace_id, target)
     SELECT slug AS workspace, target FROM erased JOIN workspaces ON id = workspace_id AND deleted_at IS NULL ORDER BY 1, 2`,
  );
  // A workspace makes new ones, which its partners fetch by themselves.
  await transaction.query('DELETE FROM signing_keys');
  const pushConfigs = await transaction.query('DELETE FROM push_configs RETURNING 1');
  // A push that can still be tried has a copy of its config, and an invitation its link.
  await transaction.query(
    `UPDATE deliveries SET status = 'skipped', payload = '{}', next_attempt_at = NULL,
       finished_at = coalesce(finished_at, now())
     WHERE kind IN ('push', 'invitation') AND status IN ('pending', 'failed')`,
  );
  return { webhooks, modelKeys, remoteSecrets, moderationKeys, alertChannels, pushConfigs: pushConfigs.length };
}
