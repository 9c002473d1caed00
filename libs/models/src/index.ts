export * from './chat.js';
export * from './completion.js';
export * from './endpoint.js';
export * from './fault.js';
export * from './model-reply.js';
export * from './moderation.js';
export * from './thoughts.js';
