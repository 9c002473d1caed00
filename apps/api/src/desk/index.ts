export * from './attention/attention.dto.js';
export type { AttentionTally } from './attention/attention.repository.js';
export * from './attention/attention.service.js';
export * from './desk.module.js';
