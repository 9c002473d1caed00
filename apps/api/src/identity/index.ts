export * from './identity.module.js';
export * from './signing/workspace-identity.js';
