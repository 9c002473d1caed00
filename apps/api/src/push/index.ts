export * from './push-config.js';
export * from './push-configs.repository.js';
export * from './push-errors.js';
export * from './push.module.js';
