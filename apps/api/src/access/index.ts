export * from './access-cache.js';
export * from './access-rule.js';
export * from './access.module.js';
export * from './principal.js';
export * from './reach.js';
