export { type AllowList, bareHost, isAllowedAddress, parseAllowList } from './addresses.js';
export { BlockedAddressError, findBlockedAddress } from './blocked-address.error.js';
export { failureCodeOf, notReached } from './failure-code.js';
export { OutboundClient } from './outbound-client.js';
export { parseBypasses, parseProxy, type Proxies, proxyFor } from './proxies.js';
