export * from './fleet.module.js';
