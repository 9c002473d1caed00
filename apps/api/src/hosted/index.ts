export * from './hosted.module.js';
export * from './lease-keeper.js';
