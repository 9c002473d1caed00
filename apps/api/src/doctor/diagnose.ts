import { peekSecret, readSettings, recordedPublicUrl, SettingError, type Settings } from '../config/index.js';
import { checkDatabase } from './check-database.js';
import { checkMail } from './check-mail.js';
import { checkPublicUrl } from './check-public-url.js';
import { checkJobsInRedis } from './check-queue.js';
import { checkSso } from './check-sso.js';
import { type Finding, fine, type Observation, problem } from './finding.js';

const under = (check: Finding['check'], observations: Observation[]) =>
  observations.map((observation) => ({ check, ...observation }));

/** Checks what `serve` would run with in this environment. It changes no data, and shows no secret. */
export async function diagnose(env: NodeJS.ProcessEnv): Promise<Finding[]> {
  let settings: Settings;
  try {
    settings = readSettings(env, 'all', peekSecret);
  } catch (error) {
    if (!(error instanceof SettingError)) throw error;
    return under('settings', [problem(error.message, 'Correct it, then run this again for the other checks.')]);
  }
  const database = await checkDatabase(settings);
  return [
    ...under('settings', [fine('They are valid.')]),
    ...under('database', database.observations),
    ...under('queue', settings.redisUrl === undefined ? [] : await checkJobsInRedis(settings.redisUrl)),
    ...under('queue', database.queue ?? []),
    ...under('public URL', await checkPublicUrl(publicUrlOf(settings, env), settings)),
    ...under('mail', [await checkMail(settings)]),
    ...under('sign-on', await checkSso(settings, publicUrlOf(settings, env))),
  ];
}

/** Unless the environment says where the server is, its data directory knows where it last ran. */
function publicUrlOf({ publicUrl, databaseUrl, dataDir }: Settings, env: NodeJS.ProcessEnv): string {
  const given = Boolean(env.RESTANTE_PUBLIC_URL?.trim()) || Number(env.PORT) > 0;
  return (given || databaseUrl !== undefined ? undefined : recordedPublicUrl(dataDir)) ?? publicUrl;
}
