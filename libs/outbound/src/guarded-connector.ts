import type { LookupAddress } from 'node:dns';
import { lookup } from 'node:dns/promises';
import { isIP, type LookupFunction, type Socket } from 'node:net';
import { promisify } from 'node:util';
import { buildConnector } from 'undici';
import { type AllowList, isAllowedAddress } from './addresses.js';
import { BlockedAddressError } from './blocked-address.error.js';
import { type Proxies, proxyFor } from './proxies.js';
import { tunnel } from './tunnel.js';

type Addresses = [LookupAddress, ...LookupAddress[]];

/**
 * Checks the very address that the socket dials, or that the proxy is asked for, so a name cannot resolve one way for
 * the check and another for use.
 */
export function guardedConnector(allow: AllowList, proxies: Proxies): buildConnector.connector {
  const dial = promisify(buildConnector({ lookup: guardedLookup(allow) })) as (
    options: buildConnector.Options,
  ) => Promise<Socket>;

  async function connect(options: buildConnector.Options): Promise<Socket> {
    const { protocol, hostname } = options;
    // Node resolves nothing for an IP literal.
    if (isIP(hostname) !== 0 && !isAllowedAddress(hostname, allow)) throw new BlockedAddressError(hostname);
    const target = { protocol, hostname, port: options.port || (protocol === 'https:' ? '443' : '80') };
    if (!proxyFor(proxies, target)) return dial(options);

    const { address } = likeliest(await allowedAddresses(hostname, allow));
    const proxy = proxyFor(proxies, { ...target, address });
    if (!proxy) return dial(options);
    const socket = await tunnel(proxy, address, target.port);
    return protocol === 'https:' ? dial({ ...options, httpSocket: socket }) : socket;
  }

  return (options, callback) => {
    connect(options).then(
      (socket) => callback(null, socket),
      (error: unknown) => callback(error as Error, null),
    );
  };
}

function guardedLookup(allow: AllowList): LookupFunction {
  return (hostname, options, callback) => {
    allowedAddresses(hostname, allow, options).then(
      (allowed) => (options.all ? callback(null, allowed) : callback(null, allowed[0].address, allowed[0].family)),
      (error: unknown) => callback(error as Error, []),
    );
  };
}

async function allowedAddresses(hostname: string, allow: AllowList, options = {}): Promise<Addresses> {
  const found = (await lookup(hostname, { ...options, all: true })) as Addresses;
  const [first, ...others] = found.filter(({ address }) => isAllowedAddress(address, allow));
  if (!first) throw new BlockedAddressError(likeliest(found).address);
  return [first, ...others];
}

/** A service more often listens on a name's IPv4 address, and a proxy more often reaches it. */
function likeliest(addresses: Addresses): LookupAddress {
  return addresses.find(({ family }) => family === 4) ?? addresses[0];
}
