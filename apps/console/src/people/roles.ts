import type { Role } from '../api/session.js';

export const ROLES: { value: Role; label: string; description: string }[] = [
  { value: 'member', label: 'Member', description: 'Writes to the agents, and reads only their own tasks.' },
  { value: 'operator', label: 'Operator', description: 'Runs agents, guests and keys, and reads every inbox.' },
  { value: 'owner', label: 'Owner', description: 'Also invites people and changes their roles.' },
];
