export * from './api-key.dto.js';
export * from './api-key.entity.js';
export * from './api-keys.repository.js';
export * from './api-keys.service.js';
export * from './keys.module.js';
export * from './memory/key-memory.js';
export * from './rotation.js';
export * from './usage.repository.js';
