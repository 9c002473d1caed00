import { isEmail } from 'class-validator';
import { bareHost } from '#outbound';
import { isLoopback } from './hosts.js';

export interface SmtpServer {
  host: string;
  port: number;
  /** `offered`: STARTTLS if the server has it. */
  tls: 'implicit' | 'required' | 'offered' | 'never';
  checksCertificate: boolean;
  login?: { user: string; pass: string };
}

export interface Mailbox {
  name: string;
  address: string;
}

export interface MailSettings {
  server: SmtpServer;
  from: Mailbox;
}

/** Named as in Nodemailer's URLs. */
const OPTIONS = ['requireTLS', 'ignoreTLS', 'tls.rejectUnauthorized'];
const ESCAPING = 'Percent-encode any of / ? # % in the user name and the password.';

/** Without the quoted forms, which can hold line breaks and what reads as a second address. */
export function isPlainAddress(text: string): boolean {
  return !/[\s"<>,;\p{Cc}]/u.test(text) && text.isWellFormed() && isEmail(text, { require_tld: false });
}

export function parseMailbox(text: string): Mailbox {
  const [, name = '', address = text] = /^([^<>\p{Cc}]*)<([^<>]*)>$/u.exec(text) ?? [];
  if (!isPlainAddress(address.trim())) {
    throw new Error('it must be one address, such as restante@example.com or Restante <restante@example.com>.');
  }
  return { name: name.trim().replace(/^"(.*)"$/, '$1'), address: address.trim() };
}

/** No error quotes the URL, which holds a password. */
export function parseSmtpUrl(text: string): SmtpServer {
  const url = URL.parse(text);
  if (
    !url?.hostname ||
    !/^smtps?:$/.test(url.protocol) ||
    url.pathname.length > 1 ||
    `${url.search}${url.hash}`.includes('@')
  ) {
    throw new Error(`it must look like smtp://user:password@host:587 or smtps://user:password@host:465. ${ESCAPING}`);
  }
  const options = optionsOf(url);
  const host = bareHost(url.hostname.toLowerCase());
  const login = loginOf(url);
  const implicit = url.protocol === 'smtps:';
  // A password crosses no network in the clear unless the URL says so.
  const required = options.get('requireTLS') ?? (login !== undefined && !isLoopback(host));
  return {
    host,
    port: url.port ? Number(url.port) : implicit ? 465 : 587,
    tls: implicit ? 'implicit' : options.get('ignoreTLS') ? 'never' : required ? 'required' : 'offered',
    // A relay on this machine seldom has a certificate for the name that it is reached by.
    checksCertificate: options.get('tls.rejectUnauthorized') ?? !isLoopback(host),
    login,
  };
}

function optionsOf({ searchParams }: URL): Map<string, boolean> {
  const options = new Map<string, boolean>();
  for (const [typed, value] of searchParams) {
    const name = OPTIONS.find((option) => option.toLowerCase() === typed.toLowerCase());
    if (name === undefined || !/^(true|false)$/i.test(value)) {
      throw new Error(`after "?" it takes only ${OPTIONS.join(', ')}, each true or false.`);
    }
    options.set(name, value.toLowerCase() === 'true');
  }
  if (options.get('requireTLS') && options.get('ignoreTLS')) throw new Error('it cannot both require and ignore TLS.');
  return options;
}

function loginOf({ username, password }: URL): SmtpServer['login'] {
  if (!username && !password) return undefined;
  if (!username || !password) throw new Error('it must have both a user name and a password, or neither.');
  try {
    return { user: decodeURIComponent(username), pass: decodeURIComponent(password) };
  } catch {
    throw new Error(`its user name or password has a stray "%". ${ESCAPING}`);
  }
}
