export type { Target } from './http.js';
export { Relay, type Link, type RelaySettings, type Store } from './relay.js';
