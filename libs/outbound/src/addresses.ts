import { isIP } from 'node:net';
import ipaddr from 'ipaddr.js';

type Address = ipaddr.IPv4 | ipaddr.IPv6;
type Network = readonly [Address, number];

/** Networks that may be reached beside public addresses. */
export type AllowList = readonly Network[];

const GLOBAL_UNICAST = ipaddr.IPv6.parseCIDR('2000::/3');
const NAT64 = ipaddr.IPv6.parseCIDR('64:ff9b::/96');
const IPV4_MAPPED_BITS = 96;

/** Without the brackets that a URL puts around an IPv6 address. */
export const bareHost = (host: string) => host.replace(/^\[(.*)\]$/, '$1');

export function parseAllowList(text: string): AllowList {
  return text
    .split(',')
    .map((entry) => entry.trim())
    .filter((entry) => entry !== '')
    .map(parseNetwork);
}

export function isAllowedAddress(address: string, allow: AllowList): boolean {
  const parsed = parseAddress(address);
  return parsed !== undefined && (isPublic(parsed) || isListedAddress(address, allow));
}

export function isListedAddress(address: string, list: AllowList): boolean {
  const parsed = parseAddress(address);
  return list.some(([network, bits]) => network.kind() === parsed?.kind() && parsed.match(network, bits));
}

/** The allow list entry that admits this address and no other. */
export function narrowestCidr(address: string): string {
  const parsed = parseAddress(address);
  return parsed ? `${parsed.toString()}/${widthOf(parsed)}` : address;
}

function parseNetwork(entry: string): Network {
  const [, host = '', prefix] = /^([^/]+)(?:\/(\d{1,3}))?$/.exec(entry) ?? [];
  const address = parseAddress(host);
  if (address) {
    const mappedBits = address.kind() === 'ipv4' && isIP(host) === 6 ? IPV4_MAPPED_BITS : 0;
    const bits = prefix === undefined ? widthOf(address) : Number(prefix) - mappedBits;
    if (bits >= 0 && bits <= widthOf(address)) return [address, bits];
  }
  throw new Error(`${JSON.stringify(entry)} is not an IP address or a CIDR such as 10.0.0.0/8`);
}

/** Reads standard notation only (ipaddr.js alone takes octal and short forms), and IPv4-mapped addresses as IPv4. */
function parseAddress(text: string): Address | undefined {
  if (isIP(text) === 0) return undefined;
  // The URL parser spells a dotted tail in hex. Left dotted, ipaddr.js would take ::a.b.c.d for ::ffff:a.b.c.d.
  const plain = isIP(text) === 6 ? new URL(`http://[${text.replace(/%.*/, '')}]`).hostname.slice(1, -1) : text;
  return ipaddr.process(plain);
}

function widthOf(address: Address): number {
  return address.kind() === 'ipv4' ? 32 : 128;
}

function isPublic(address: Address): boolean {
  if (address instanceof ipaddr.IPv4) return address.range() === 'unicast';
  // On an IPv6-only network, DNS64 presents every IPv4 host this way.
  if (address.match(NAT64)) return isPublic(ipaddr.fromByteArray(address.toByteArray().slice(-4)));
  return address.match(GLOBAL_UNICAST) && address.range() === 'unicast';
}
