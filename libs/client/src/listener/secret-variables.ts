import { unescape } from 'node:querystring';

/** A value that must not leave, and the variable that holds it. */
export interface Secret {
  name: string;
  value: string;
  /** Ordinary text is full of it, as of a password that is `postgres`. Removing it there would only give it away. */
  isOrdinary?: boolean;
}

const SECRET_WORD =
  /(KEYS?|TOKEN|SECRETS?|PASSWORDS?|PASSWD|PASSPHRASE|PASSCODE|CREDENTIALS?|COOKIES?)\d*$|^(PASS|PW|PWD|PIN|PAT|AUTH|AUTHORIZATION|BEARER|CREDS|JWT|DSN|SALT|MNEMONIC|WEBHOOK)$/;
const anyOf = (words: string) => `(${words.trim().split(/\s+/).join('|')})`;

const SETTINGS = anyOf(`
  FILE PATH DIR HOME SOCK NAME USER USERNAME HOST PORT ENDPOINT DOMAIN REGION PREFIX HEADER MODE METHOD TYPE FORMAT
  VERSION PROVIDER BACKEND STORE STRATEGY SCHEME ALG ALGORITHM ISSUER AUDIENCE SCOPES? SAMESITE ENABLED
  LIMIT BUDGET COUNT SIZE LENGTH ROUNDS TTL TIMEOUT LIFETIME AGE EXPIRY EXPIRATION EXPIRES(_IN)? MS SECONDS MINUTES HOURS DAYS`);
/** As in SSH_AUTH_SOCK and TOKEN_LIMIT: the variable is about a secret, and is none. */
const ABOUT_A_SECRET = new RegExp(
  `_${SETTINGS}$|(AUTH|TOKEN)_UR[IL]$|^PWD$|^GIT_CONFIG_KEY_|(PUBLIC|PARTITION|SORT|PRIMARY)_KEY$`,
);
/** Default passwords, and what people give a local model in place of a key. */
const STOCK_VALUES = anyOf(`
  postgres postgresql mysql mariadb mongo mongodb redis rabbitmq elastic minio minioadmin docker ollama lm-studio
  root admin user guest pass password secret token key changeme default example sample demo dummy fake placeholder
  test testing dev development local localhost empty unused unset not-needed`);
const STOCK_VALUE = new RegExp(`^${STOCK_VALUES}$`, 'i');
const SWITCH = /^(true|false|yes|no|on|off|none|null|0|1|required|optional|enabled|disabled)$/i;

/** Secrets inside any variable: a password in a URL or a connection string, and keys that their issuers mark. */
const EMBEDDED = [
  /:\/\/[^\s:/@]*:([^\s/]+)@/g,
  /(?:password|pwd|secret|token|key|sig)=([^\s;&]{8,})/gi,
  /\b((?:sk-|[sr]k_live_|gh[pousr]_|github_pat_|glpat-|xox[a-z]-|rst_|AKIA|AIza)[\w-]{16,})/g,
  /PRIVATE KEY-----([^-]{16,})/g,
];
/** Each line of a key, or each key of a list, is a secret too if it is this long. */
const PIECE_LENGTH = 16;

function hasSecretName(name: string): boolean {
  const words = name.replace(/([a-z])([A-Z])/g, '$1_$2').toUpperCase();
  return !ABOUT_A_SECRET.test(words) && words.split(/[^A-Z\d]+/).some((word) => SECRET_WORD.test(word));
}

function secretValuesOf(value: string, isWhole: boolean): string[] {
  const values = EMBEDDED.flatMap((shape) => [...value.matchAll(shape)].map((found) => found[1] ?? ''));
  if (isWhole && !SWITCH.test(value)) values.push(value, value.replace(/^(["'])(.*)\1$/s, '$2'));
  const pieces = values.flatMap((whole) => whole.split(/[\s,;"]+|\\n/)).filter(({ length }) => length >= PIECE_LENGTH);
  return [...values, ...values.map((each) => unescape(each)), ...pieces];
}

/** The names of users and databases, which on a developer's machine are often their passwords too. */
function accountNamesIn(name: string, value: string): string[] {
  const names = /(USER|USERNAME|DB|DATABASE)$/i.test(name) ? [value] : [];
  return [...names, /:\/\/([^\s:/@]+):/.exec(value)?.[1] ?? ''].filter((each) => /^[a-z_-]{1,20}$/i.test(each));
}

/** `secret` names those that are secrets whatever they look like. */
export function secretsIn(
  variables: Record<string, string | undefined>,
  notSecret: readonly string[] = [],
  secret: readonly string[] = [],
): Secret[] {
  const entries = Object.entries(variables).map(([name, value = '']) => [name, value.trim()] as const);
  const accountNames = new Set(entries.flatMap(([name, value]) => accountNamesIn(name, value)));
  return entries.flatMap(([name, whole]) => {
    const values = notSecret.includes(name) ? [] : secretValuesOf(whole, secret.includes(name) || hasSecretName(name));
    return [...new Set(values)]
      .filter(Boolean)
      .map((value) => ({ name, value, isOrdinary: STOCK_VALUE.test(value) || accountNames.has(value) }));
  });
}
