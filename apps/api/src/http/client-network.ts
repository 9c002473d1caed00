import type { Request } from 'express';
import ipaddr from 'ipaddr.js';

/** What limits for one IP address count by: the address, or for IPv6 its /64, which one host can roam freely. */
export function clientNetwork(request: Request): string {
  // Some proxies append the client's port.
  const ip = (request.ip ?? '').replace(/^(\d+\.\d+\.\d+\.\d+):\d+$|^\[(.+)\](?::\d+)?$/, '$1$2');
  if (!ipaddr.isValid(ip)) return 'unknown';
  const address = ipaddr.process(ip);
  if (address instanceof ipaddr.IPv4) return address.toString();
  return `${new ipaddr.IPv6([...address.parts.slice(0, 4), 0, 0, 0, 0]).toString()}/64`;
}
