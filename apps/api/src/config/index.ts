export * from './connection-advice.js';
export * from './data-directory.js';
export * from './hosts.js';
export * from './mail-settings.js';
export * from './read-settings.js';
export * from './settings.js';
export * from './sso-settings.js';
