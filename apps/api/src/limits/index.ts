export * from './limits.module.js';
export * from './limits.repository.js';
