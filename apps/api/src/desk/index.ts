export * from './blocking/guest-deletion.service.js';
export * from './desk.module.js';
