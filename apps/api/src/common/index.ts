export * from './common.module.js';
export * from './domain-error.js';
export * from './log.js';
export * from './secrets.js';
export * from './shutdown.js';
export * from './tally.js';
export * from './upkeep.js';
export * from './words.js';
