export * from './actor.dto.js';
export * from './actor.js';
export * from './audit-entry.entity.js';
export * from './audit.module.js';
export * from './audit.service.js';
export * from './expected.js';
