export * from './alerts.module.js';
export * from './channels/channel.dto.js';
export * from './channels/channels.repository.js';
export * from './channels/channels.service.js';
export * from './channels/targets.js';
