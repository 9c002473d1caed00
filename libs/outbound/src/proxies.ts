import { isIP } from 'node:net';
import { type AllowList, bareHost, isListedAddress, parseAllowList } from './addresses.js';

/** What `HTTP_PROXY`, `HTTPS_PROXY` and `NO_PROXY` say. */
export interface Proxies {
  http?: URL;
  https?: URL;
  bypass?: Bypass[];
}

/** A domain with all below it, `*`, or a network; on one port, or on all. */
type Bypass = { port?: string } & ({ domain: string } | { network: AllowList });

const LOOPBACK = parseAllowList('127.0.0.0/8, ::1');

const isThisMachine = (host: string) => host === 'localhost' || isListedAddress(bareHost(host), LOOPBACK);

export function parseProxy(text: string): URL {
  const url = URL.parse(text.includes('://') ? text : `http://${text}`);
  if (url?.protocol !== 'http:' && url?.protocol !== 'https:') {
    throw new Error('it must be a URL that starts with http:// or https://.');
  }
  return url;
}

export function parseBypasses(text: string): Bypass[] {
  const entries = text.toLowerCase().split(/[\s,]+/);
  return entries.filter(Boolean).map((entry) => {
    const [, host = entry, port] = /^\[(.*)\](?::(\d+))?$/.exec(entry) ?? /^([^:]*):(\d+)$/.exec(entry) ?? [];
    if (isIP(host.replace(/\/\d+$/, '')) !== 0) return { network: parseAllowList(host), port };
    return { domain: host.replace(/^\*?\.|\.$/g, ''), port };
  });
}

/** The proxy for a host, if any. Networks are held against `address`, so they cover the names that lead into them. */
export function proxyFor(
  { http, https, bypass = [] }: Proxies,
  { protocol, hostname, port, address }: { protocol: string; hostname: string; port: string; address?: string },
): URL | undefined {
  const name = hostname.replace(/\.$/, '');
  const covers = (entry: Bypass) =>
    'domain' in entry
      ? entry.domain === '*' || `.${name}`.endsWith(`.${entry.domain}`)
      : address !== undefined && isListedAddress(address, entry.network);
  if (bypass.some((entry) => (entry.port ?? port) === port && covers(entry))) return undefined;
  const proxy = protocol === 'https:' ? https : http;
  // Another machine would take a loopback address for its own, which nobody has allowed.
  return proxy && isThisMachine(address ?? name) && !isThisMachine(proxy.hostname) ? undefined : proxy;
}
