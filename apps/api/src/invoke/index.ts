export * from './calls/settlement.js';
export * from './invoke.module.js';
