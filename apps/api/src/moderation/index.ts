export * from './material.js';
export * from './moderation-settings.js';
export * from './moderation.module.js';
export * from './moderator.js';
export * from './text-rules.js';
