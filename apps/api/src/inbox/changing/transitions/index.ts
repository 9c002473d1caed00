/**
 * Every move of a task or an item, but for those that the database makes: `accept_messages`, `carry_over`,
 * `lease_items` and `hold_for_approval`. A function takes an open task (see `TaskDraft.isOpen`) unless it says otherwise,
 * and throws only before it has changed anything. The files that are not listed here hold what the moves are made of.
 */

export * from './agents-words.js';
export * from './approvals.js';
export * from './dead-items.js';
export { assertSeen } from './deciding.js';
export * from './endings.js';
export * from './inputs.js';
export * from './leases.js';
export * from './persons-moves.js';
