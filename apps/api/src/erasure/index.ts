export * from './deletion/deletion.service.js';
export * from './erasure.module.js';
