import { inWords } from '../api/field-names.js';

/** Each is followed by the entry's target. */
const ACTIONS: Partial<Record<string, string>> = {
  'agent.create': 'Created the agent',
  'agent.update': 'Changed the agent',
  'agent.retry': 'Had the mail offered again to',
  'agent.block': 'Blocked a sender at',
  'agent.unblock': 'Unblocked a sender at',
  'agent.delete': 'Deleted the agent',
  'workspace.create': 'Created the workspace',
  'workspace.update': 'Changed the workspace',
  'member.setup': 'Created the first owner',
  'member.invite': 'Invited',
  'member.update': 'Changed the role of',
  'member.remove': 'Removed',
  'member.link': 'Made a password link for',
  'member.password': 'Set the password of',
  'guest.create': 'Created the guest',
  'guest.delete': 'Deleted the guest',
  'token.create': 'Made a token for',
  'token.revoke': 'Revoked a token of',
  'token.expire': 'Ended an expired token of',
  'key.create': 'Made the API key',
  'key.update': 'Changed the API key',
  'key.rotate': 'Rotated the API key',
  'key.revoke': 'Revoked the API key',
  'key.erase-memory': 'Erased the memory of the API key',
  'task.reply': 'Replied for',
  'task.approve': 'Gave an approval at',
  'task.take-over': 'Took a task over from',
  'task.hand-back': 'Handed a task back to',
  'item.resend': 'Sent an item again to',
  'item.dismiss': 'Dismissed an item of',
  'item.restore': 'Restored a dismissed item of',
  'alert-channel.create': 'Added the alert channel',
  'alert-channel.delete': 'Removed the alert channel',
  'alert-channel.test': 'Tested the alert channel',
  'webhook.test': 'Tested the webhook of',
  'delivery.retry': 'Retried the delivery',
  'delivery.retry-all': 'Retried the failures of',
};

export const actionInWords = (action: string) => ACTIONS[action] ?? `${inWords(action)}:`;

/** The filter's choices: what comes before an action's dot. */
export const SUBJECTS = {
  agent: 'Agents',
  'alert-channel': 'Alert channels',
  key: 'API keys',
  delivery: 'Deliveries',
  item: 'Failed items',
  guest: 'Guests',
  member: 'Members',
  task: 'Tasks',
  token: 'Tokens and links',
  webhook: 'Webhook tests',
  workspace: 'The workspace and its moderation',
};
