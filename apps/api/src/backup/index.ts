export * from './backup.module.js';
export * from './import/import-file.js';
