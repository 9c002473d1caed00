export * from './guests/guests.service.js';
export * from './handles.repository.js';
export * from './members/member.dto.js';
export * from './members/members.repository.js';
export * from './members/members.service.js';
export * from './workspace.entity.js';
export * from './workspaces.module.js';
export * from './workspaces.repository.js';
