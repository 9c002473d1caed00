import { MEMBER_ROLES, type MemberRole } from '../../access/index.js';
import { Email, Flag, HttpUrl, Id, OneOf, Time } from '../../http/index.js';
import type { Member } from './member.entity.js';

const MEMBER_STATUSES = ['invited', 'token-only', 'joined'] as const;

export class UpdateMember {
  @OneOf(MEMBER_ROLES) role!: MemberRole;
}

export class InviteMember {
  @Email() email!: string;
  @OneOf(MEMBER_ROLES, { optional: true, default: 'member' }) role: MemberRole = 'member';
  @Flag({ optional: true, description: 'False mails no invitation, as for an address that is made up.' })
  mail?: boolean;
}

export class MemberView {
  @Id() id!: string;
  @Email() email!: string;
  @OneOf(MEMBER_ROLES) role!: MemberRole;
  @Flag({ description: 'Whether the member has an account, with which to sign in.' }) joined!: boolean;
  @OneOf(MEMBER_STATUSES, { description: '`token-only` has been given a token, and has no account.' })
  status!: (typeof MEMBER_STATUSES)[number];
  @Time() createdAt!: Date;
}

export class InvitedMemberView extends MemberView {
  @HttpUrl({ description: 'A one-time link to set a password. Shown this once.' }) inviteUrl!: string;
  @Flag({ description: 'Whether the link is also being mailed to the member.' }) mailed!: boolean;
}

export function memberView({ id, email, role, accountId, hadToken, createdAt }: Member): MemberView {
  const joined = accountId !== null;
  return { id, email, role, joined, status: joined ? 'joined' : hadToken ? 'token-only' : 'invited', createdAt };
}
