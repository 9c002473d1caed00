export * from './endpoint-settings.js';
export * from './hosted-settings.js';
