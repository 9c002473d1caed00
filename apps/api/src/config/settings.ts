import type { AllowList, Proxies } from '#outbound';
import type { MailSettings } from './mail-settings.js';
import type { SsoSettings } from './sso-settings.js';

export type Role = 'all' | 'api' | 'worker';

/** What the server runs with. Only `readSettings` reads the environment. */
export class Settings {
  role!: Role;
  host!: string;
  port!: number;
  databaseUrl?: string;
  redisUrl?: string;
  dataDir!: string;
  /** Without a final slash. With `PORT=0` and no setting, it is known only once the server listens. */
  publicUrl!: string;
  adminToken!: string;
  metricsToken?: string;
  /** As it was written, with any quotes: see `SecretBox.matching`. */
  secretKey!: string;
  trustProxy!: boolean | number | string;
  outboundAllow!: AllowList;
  pushAllow!: AllowList;
  proxies!: Proxies;
  /** Set if mail is on. */
  mail?: MailSettings;
  /** Set if single sign-on is on. */
  sso?: SsoSettings;
  passwords!: boolean;
  retentionDays?: number;
  logLevel!: string;

  get servesApi(): boolean {
    return this.role !== 'worker';
  }

  get runsWorkers(): boolean {
    return this.role !== 'api';
  }
}
