import { request as httpRequest } from 'node:http';
import { request as httpsRequest } from 'node:https';
import { isIP, isIPv6, type Socket } from 'node:net';
import { unescape } from 'node:querystring';
import { bareHost } from './addresses.js';

const TIMEOUT_MS = 10_000;

/** Only an error's code is shown to operators, so it says that the proxy is at fault. */
const proxyError = (what: string) => Object.assign(new Error(`The proxy failed: ${what}`), { code: `PROXY_${what}` });

/** Asks the proxy for a connection to an address. Given a name, the proxy could resolve it to one that is not allowed. */
export function tunnel(proxy: URL, address: string, port: string): Promise<Socket> {
  const target = `${isIPv6(address) ? `[${address}]` : address}:${port}`;
  const host = bareHost(proxy.hostname);
  const credentials = Buffer.from(unescape(`${proxy.username}:${proxy.password}`)).toString('base64');
  return new Promise((resolve, reject) => {
    const request = (proxy.protocol === 'https:' ? httpsRequest : httpRequest)({
      host,
      port: proxy.port,
      // Node would take it from the Host header.
      servername: isIP(host) === 0 ? host : '',
      method: 'CONNECT',
      path: target,
      headers: { host: target, ...(proxy.username && { 'proxy-authorization': `Basic ${credentials}` }) },
      agent: false,
    });
    const late = setTimeout(() => request.destroy(Object.assign(new Error(), { code: 'ETIMEDOUT' })), TIMEOUT_MS);
    request
      .on('connect', ({ statusCode = 0 }, socket) => {
        clearTimeout(late);
        if (statusCode >= 200 && statusCode < 300) {
          resolve(socket);
        } else {
          socket.destroy();
          reject(proxyError(`ANSWERED_${statusCode}`));
        }
      })
      .on('error', ({ code = 'FAILED' }: NodeJS.ErrnoException) => {
        clearTimeout(late);
        reject(proxyError(code));
      })
      .end();
  });
}
