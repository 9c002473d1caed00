import { MEMBER_ROLES, type MemberRole } from '../../access/index.js';
import { Email, Flag, Handle, Id, Nested, OneOf, Text } from '../../http/index.js';
import { GivenPassword, LinkSecretText, NewPassword, SignIn } from '../sign-in/sign-in.dto.js';
import type { Account, Session } from './account.js';

const WITH_PASSWORD = { optional: true, description: 'Needed if your account has a password.' };

export class NewPasswordFields {
  @GivenPassword(WITH_PASSWORD) currentPassword?: string;
  @NewPassword(WITH_PASSWORD) password?: string;
}

export class AcceptInvitation extends NewPasswordFields {
  @LinkSecretText() secret!: string;
}

export class JoinAccount extends NewPasswordFields {
  @Nested(SignIn, { description: 'What signs in to the other account.' }) other!: SignIn;
}

export class CreateOwnWorkspace extends NewPasswordFields {
  @Handle() slug!: string;
  @Text({ optional: true, min: 1, max: 100 }) name?: string;
}

export class LeaveWorkspace {
  @Handle() workspace!: string;
}

export class UpdateAccount {
  @Flag() mayCreateWorkspaces!: boolean;
}

export class MembershipView {
  @Id({ description: "The member's ID." }) id!: string;
  @Handle() workspace!: string;
  @Text({ description: "The workspace's name." }) name!: string;
  @Email({ description: 'By which this workspace knows the person.' }) email!: string;
  @OneOf(MEMBER_ROLES) role!: MemberRole;
}

export class AccountView {
  @Id() id!: string;
  @Email() email!: string;
  @Flag({ optional: true, description: 'Set if the provider of single sign-on has not verified the email.' })
  emailUnverified?: boolean;
  @OneOf(['password', 'sso']) signsInWith!: 'password' | 'sso';
  @Flag() mayCreateWorkspaces!: boolean;
  @Nested(MembershipView, { list: 10_000 }) memberships!: MembershipView[];
}

export class OwnAccountView extends AccountView {
  @Handle({ optional: true, description: 'The one that you signed in to, or else your first.' }) workspace?: string;
  @Flag({ description: 'Whether making a workspace needs a new password.' }) creatingNeedsPassword!: boolean;
}

export function accountView(account: Account): AccountView {
  const { id, email, passwordHash, mayCreateWorkspaces, memberships } = account;
  return {
    id,
    email,
    emailUnverified: account.emailUnverified || undefined,
    signsInWith: passwordHash === null ? 'sso' : 'password',
    mayCreateWorkspaces,
    memberships: memberships.map((member) => ({
      id: member.id,
      workspace: member.workspace,
      name: member.name,
      email: member.email,
      role: member.role,
    })),
  };
}

export function ownAccountView({ account, memberId }: Session): OwnAccountView {
  const home = account.memberships.find(({ id }) => id === memberId) ?? account.memberships[0];
  const creatingNeedsPassword = account.passwordHash !== null && !account.madeAtSetup;
  return Object.assign(accountView(account), { workspace: home?.workspace, creatingNeedsPassword });
}
