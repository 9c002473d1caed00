export { faultOf } from './errors.js';
export type { Target } from './http.js';
export type { Link, Store } from './link.js';
export type { RelayJob } from './message.js';
export { readProfile, type Profile } from './profile.js';
export { AT_WORK, Relay, type RelaySettings } from './relay.js';
