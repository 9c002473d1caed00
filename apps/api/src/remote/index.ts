export * from './last-cancels.js';
export * from './remote.module.js';
