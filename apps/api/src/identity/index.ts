export * from './identity.module.js';
export * from './signing/workspace-identity.js';
export { isJwt } from './verifying/claims.js';
export * from './verifying/identity-providers.js';
export * from './verifying/issuers.js';
export * from './verifying/signed-callers.js';
