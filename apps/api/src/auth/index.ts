export * from './accounts/accounts.service.js';
export * from './auth.module.js';
export * from './authenticator.js';
export * from './sign-in/first-owner.service.js';
export { OidcProvider } from './sso/oidc-provider.js';
export * from './tokens/token.dto.js';
export * from './tokens/tokens.repository.js';
export * from './tokens/tokens.service.js';
