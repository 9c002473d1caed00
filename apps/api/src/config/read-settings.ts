import { resolve } from 'node:path';
import express from 'express';

import { bareHost, parseAllowList, parseBypasses, parseProxy } from '#outbound';
import { unquoted } from '#protocol';
import { DEFAULT_DATA_DIR, keepSecret } from './data-directory.js';
import { isLoopback, localUrl } from './hosts.js';
import { type Mailbox, type MailSettings, parseMailbox, parseSmtpUrl, type SmtpServer } from './mail-settings.js';
import { type Role, Settings } from './settings.js';
import { parseIssuer, type SsoSettings } from './sso-settings.js';

const SECRET_LENGTH = 32;
const LOG_LEVELS = ['debug', 'info', 'warn', 'error', 'silent'];

/** Its message is one line that names the setting and shows no secret. */
export class SettingError extends Error {
  constructor(name: string, problem: string, options?: ErrorOptions) {
    super(`${name} ${problem}`, options);
  }
}

/** `storedSecret` gives a secret of the data directory that the environment does not set. */
export function readSettings(env: NodeJS.ProcessEnv, role: Role, storedSecret = keepSecret): Settings {
  function read<Value>(name: string, parse: (text: string) => Value): Value | undefined {
    const text = env[name]?.trim();
    try {
      return text ? parse(text) : undefined;
    } catch (error) {
      throw new SettingError(name, `is wrong: ${(error as Error).message}`);
    }
  }

  const settings = new Settings();
  settings.role = role;
  settings.host = read('HOST', (text) => bareHost(text.toLowerCase())) ?? '127.0.0.1';
  settings.port = read('PORT', wholeNumber(0, 65_535)) ?? 4680;
  settings.databaseUrl = read('DATABASE_URL', (text) => urlOf('postgres', 'postgresql')(unquoted(text)));
  settings.redisUrl = read('REDIS_URL', (text) => urlOf('redis', 'rediss')(unquoted(text)));
  settings.dataDir = resolve(read('RESTANTE_DATA_DIR', String) ?? DEFAULT_DATA_DIR);
  settings.trustProxy = read('RESTANTE_TRUST_PROXY', trustProxy) ?? false;
  settings.outboundAllow = read('RESTANTE_OUTBOUND_ALLOW', parseAllowList) ?? parseAllowList('');
  settings.pushAllow = read('RESTANTE_PUSH_ALLOW', parseAllowList) ?? parseAllowList('');
  settings.proxies = {
    http: read('http_proxy', parseProxy) ?? read('HTTP_PROXY', parseProxy),
    https: read('https_proxy', parseProxy) ?? read('HTTPS_PROXY', parseProxy),
    bypass: read('no_proxy', parseBypasses) ?? read('NO_PROXY', parseBypasses),
  };
  settings.mail = bothOrNeither(
    read('RESTANTE_SMTP_URL', (text) => parseSmtpUrl(unquoted(text))),
    read('RESTANTE_MAIL_FROM', (text) => parseMailbox(unquoted(text))),
  );
  settings.sso = allOrNone(
    read('RESTANTE_OIDC_ISSUER', (text) => parseIssuer(unquoted(text))),
    read('RESTANTE_OIDC_CLIENT_ID', unquoted),
    read('RESTANTE_OIDC_CLIENT_SECRET', unquoted),
  );
  settings.passwords = read('RESTANTE_PASSWORDS', onOrOff) ?? true;
  if (!settings.passwords && !settings.sso) {
    throw new SettingError('RESTANTE_PASSWORDS', 'can be off only with single sign-on, or nobody could sign in.');
  }
  settings.retentionDays = read('RESTANTE_RETENTION_DAYS', wholeNumber(1, 36_500));
  settings.metricsToken = read('RESTANTE_METRICS_TOKEN', bearerSecret);
  settings.logLevel = read('RESTANTE_LOG_LEVEL', logLevel) ?? 'info';

  const publicUrl = read('RESTANTE_PUBLIC_URL', baseUrl);
  if (publicUrl === undefined && !isLoopback(settings.host)) {
    throw new SettingError(
      'RESTANTE_PUBLIC_URL',
      'is required when HOST is not loopback: set the URL that callers use.',
    );
  }
  settings.publicUrl = publicUrl ?? localUrl(settings.host, settings.port);

  const givenAdminToken = read('RESTANTE_ADMIN_TOKEN', bearerSecret);
  const givenSecretKey = read('RESTANTE_SECRET_KEY', secret);
  function generated(name: string, file: string, parse: (text: string) => string): string {
    if (settings.databaseUrl !== undefined) {
      throw new SettingError(name, 'is required with DATABASE_URL. Make one with: openssl rand -hex 32');
    }
    try {
      return parse(storedSecret(settings.dataDir, file));
    } catch (error) {
      throw new SettingError('RESTANTE_DATA_DIR', `has no usable ${file}: ${(error as Error).message}`);
    }
  }
  settings.adminToken =
    givenAdminToken ?? generated('RESTANTE_ADMIN_TOKEN', 'admin-token', (text) => secret(unquoted(text)));
  settings.secretKey = givenSecretKey ?? generated('RESTANTE_SECRET_KEY', 'secret-key', secret);
  return settings;
}

function bothOrNeither(server: SmtpServer | undefined, from: Mailbox | undefined): MailSettings | undefined {
  if (server && from) return { server, from };
  if (server)
    throw new SettingError(
      'RESTANTE_MAIL_FROM',
      'is required with RESTANTE_SMTP_URL: set the address that mail comes from.',
    );
  if (from)
    throw new SettingError(
      'RESTANTE_SMTP_URL',
      'is required with RESTANTE_MAIL_FROM: set the server that sends the mail.',
    );
  return undefined;
}

function allOrNone(issuer?: URL, clientId?: string, clientSecret?: string): SsoSettings | undefined {
  if (issuer && clientId && clientSecret) return { issuer, clientId, clientSecret };
  if (!issuer && !clientId && !clientSecret) return undefined;
  const missing = !issuer ? 'ISSUER' : !clientId ? 'CLIENT_ID' : 'CLIENT_SECRET';
  throw new SettingError(`RESTANTE_OIDC_${missing}`, 'is required with the other settings of single sign-on.');
}

function onOrOff(text: string): boolean {
  const value = unquoted(text).toLowerCase();
  if (!['on', 'true', 'off', 'false'].includes(value)) throw new Error('it must be on or off.');
  return value === 'on' || value === 'true';
}

function wholeNumber(min: number, max: number): (text: string) => number {
  return (text) => {
    const value = /^\d+$/.test(text) ? Number(text) : NaN;
    if (!(value >= min && value <= max)) throw new Error(`it must be a whole number from ${min} to ${max}.`);
    return value;
  };
}

function urlOf(...schemes: string[]): (text: string) => string {
  return (text) => {
    // A PostgreSQL URL for a Unix socket may have a user and no host, which the URL standard does not allow.
    const scheme = URL.parse(text.replace('@/', '@socket/'))?.protocol.slice(0, -1) ?? '';
    if (!schemes.includes(scheme)) throw new Error(`it must be a URL that starts with ${schemes.join(':// or ')}://.`);
    return text;
  };
}

function baseUrl(text: string): string {
  const url = new URL(urlOf('http', 'https')(text));
  if (url.username || url.password || url.search || url.hash) {
    throw new Error('it must hold no user name, password, query or fragment.');
  }
  return url.origin + url.pathname.replace(/\/+$/, '');
}

function secret(text: string): string {
  if (text.length < SECRET_LENGTH) throw new Error(`it must be ${SECRET_LENGTH} characters or more.`);
  return text;
}

function bearerSecret(written: string): string {
  const text = unquoted(written);
  if (!/^[!-~]+$/.test(text)) throw new Error('it must be printable ASCII without spaces, to fit in a header.');
  return secret(text);
}

function logLevel(text: string): string {
  if (!LOG_LEVELS.includes(text.toLowerCase())) throw new Error(`it must be one of ${LOG_LEVELS.join(', ')}.`);
  return text.toLowerCase();
}

function trustProxy(text: string): boolean | number | string {
  const value = text.toLowerCase();
  if (value === 'true' || value === 'on') return true;
  if (value === 'false' || value === 'off') return false;
  if (/^\d+$/.test(value)) return Number(value);
  // Express throws on a list that it cannot read.
  express().set('trust proxy', value);
  return value;
}
