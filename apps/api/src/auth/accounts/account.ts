import type { MemberCaller, MemberRole } from '../../access/index.js';

export interface Membership {
  /** The member's ID. */
  id: string;
  /** The address by which this workspace knows the person. */
  email: string;
  role: MemberRole;
  workspaceId: string;
  /** The workspace's slug. */
  workspace: string;
  name: string;
  /** If so, `email` was copied from the account, and no owner of this workspace chose it. */
  madeWorkspace: boolean;
}

/** A person. It has one way in: a password, or else an identity at the provider of single sign-on. */
export interface Account {
  id: string;
  email: string;
  /** Set if the email is a provider's that did not verify it, and so may be anybody's. */
  emailUnverified: boolean;
  passwordHash: string | null;
  mayCreateWorkspaces: boolean;
  /** The first owner's, whose email and password no other owner has had the chance to choose. */
  madeAtSetup: boolean;
  /** Oldest first. */
  memberships: Membership[];
}

export interface Identity {
  issuer: string;
  subject: string;
}

export interface Session {
  id: string;
  account: Account;
  /** The membership that was signed in to, while it lasts. */
  memberId: string | null;
}

/** Somebody who has just proved who they are, and the workspace in which their session starts. */
export interface Entrant {
  account: Pick<Account, 'id' | 'passwordHash'>;
  memberId: string | undefined;
}

export function membershipIn(account: Account, slug: string | undefined): Membership | undefined {
  return account.memberships.find(({ workspace }) => workspace === slug);
}

export function callerOf(session: Session, { id, email, role, workspaceId, workspace }: Membership): MemberCaller {
  return { kind: 'member', id, email, role, workspaceId, workspace, credentialId: session.id };
}
