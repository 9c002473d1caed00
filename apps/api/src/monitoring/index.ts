export * from './metrics/backlog.repository.js';
export * from './monitoring.module.js';
