export * from './deliveries.repository.js';
export * from './delivery.js';
export * from './http-delivery.js';
export * from './job-queues.js';
export * from './job-refusals.js';
export * from './job-trial.js';
export * from './outbox.module.js';
export * from './outbox.service.js';
