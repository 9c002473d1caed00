import { isLoopback } from './hosts.js';

export interface SsoSettings {
  issuer: URL;
  clientId: string;
  clientSecret: string;
}

export function parseIssuer(text: string): URL {
  // People often copy the address of the discovery document, which is under the issuer's.
  const url = URL.parse(text.replace(/\/\.well-known\/openid-configuration\/?$/, ''));
  const isLocalHttp = url?.protocol === 'http:' && isLoopback(url.hostname);
  if (!url || (url.protocol !== 'https:' && !isLocalHttp)) {
    throw new Error('it must be a URL that starts with https://, or with http:// on loopback.');
  }
  if (url.username || url.password || url.search || url.hash) {
    throw new Error('it must hold no user name, password, query or fragment.');
  }
  return url;
}
