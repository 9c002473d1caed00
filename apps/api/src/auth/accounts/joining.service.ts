import { Injectable } from '@nestjs/common';
import type { Queryable } from '#database';
import { DomainError, forbidden, invalidField, notFound, taken } from '../../common/index.js';
import { MembersRepository, WorkspacesRepository } from '../../workspaces/index.js';
import { hashPassword, isPassword } from '../sign-in/password-hash.js';
import { PasswordsService } from '../sign-in/passwords.service.js';
import { AccountChanges, assertNoneShared } from './account-changes.js';
import type { AcceptInvitation, CreateOwnWorkspace, JoinAccount, NewPasswordFields } from './account.dto.js';
import type { Account, Entrant } from './account.js';
import { AccountsRepository } from './accounts.repository.js';

/** Runs with the account held. Returns the member that it has added, if any. */
type Gain = (transaction: Queryable, account: Account) => Promise<string | undefined>;

/**
 * The ways in which a signed-in account gains a workspace. An owner can set the password of an address that they
 * invite, and hand it over. So an account with a password gains nothing without getting a new one.
 */
@Injectable()
export class JoiningService {
  constructor(
    private readonly accounts: AccountsRepository,
    private readonly changes: AccountChanges,
    private readonly passwords: PasswordsService,
    private readonly members: MembersRepository,
    private readonly workspaces: WorkspacesRepository,
  ) {}

  async acceptInvitation(account: Account, { secret, ...fields }: AcceptInvitation, network: string): Promise<Entrant> {
    const linked = await this.accounts.ofMember((await this.passwords.linkHolder(secret)).id);
    const passwordHash = await this.newHash(account, fields, network, linked);
    return this.gain(account, passwordHash, async (transaction, own) => {
      const { member, account: other } = await this.changes.takeLink(transaction, secret);
      assertNoneShared(own, [member]);
      if (other) await this.changes.absorb(transaction, own, other);
      else await this.changes.attach(transaction, own, member);
      return member.id;
    });
  }

  async joinAccount(account: Account, { other: given, ...fields }: JoinAccount, network: string): Promise<Entrant> {
    const other = await this.passwords.match(given, network, account.id);
    if (!other) throw invalidField('other.password', 'is wrong, or no other account has that email');
    const passwordHash = await this.newHash(account, fields, network, other);
    return this.gain(account, passwordHash, async (transaction, own) => {
      await this.changes.absorb(transaction, own, await this.changes.hold(transaction, other));
      return other.memberships[0]?.id;
    });
  }

  async createWorkspace(
    account: Account,
    { slug, name = slug, ...fields }: CreateOwnWorkspace,
    network: string,
  ): Promise<Entrant> {
    assertMayCreate(account);
    const passwordHash = account.madeAtSetup ? undefined : await this.newHash(account, fields, network);
    return this.gain(account, passwordHash, async (transaction, own) => {
      assertMayCreate(own);
      const workspace = await this.workspaces.add(transaction, slug, name);
      if (!workspace) throw taken('SLUG_TAKEN', 'slug', `The workspace "${slug}" exists already.`);
      const id = await this.members.putOwner(transaction, workspace.id, own.email);
      await this.members.update(transaction, id, { madeWorkspace: true });
      const owner = await this.accounts.membership(transaction, id);
      if (!owner) throw notFound('workspace');
      await this.changes.recorderFor(transaction, owner)(workspace.id, 'workspace.create', slug);
      await this.changes.attach(transaction, own, owner);
      return id;
    });
  }

  private gain(proved: Account, passwordHash: string | undefined, gain: Gain): Promise<Entrant> {
    return this.changes.run(async (transaction) => {
      const account = await this.changes.hold(transaction, proved);
      const memberId = await gain(transaction, account);
      if (passwordHash !== undefined) await this.changes.replacePassword(transaction, account, passwordHash);
      return { account: { id: account.id, passwordHash: passwordHash ?? account.passwordHash }, memberId };
    });
  }

  /** Undefined under single sign-on, where there is no password to replace. */
  private async newHash(
    account: Account,
    { currentPassword, password }: NewPasswordFields,
    network: string,
    other?: Account,
  ): Promise<string | undefined> {
    if (account.passwordHash === null) {
      if (password !== undefined) throw invalidField('password', 'is not for an account with single sign-on');
      return undefined;
    }
    if (currentPassword === undefined || password === undefined) {
      const message = 'Give currentPassword and a new password, since an owner may know the present one.';
      throw new DomainError('invalid', 'NEW_PASSWORD_NEEDED', message);
    }
    await this.passwords.prove(account, currentPassword, network);
    for (const oldHash of [account.passwordHash, other?.passwordHash]) {
      if (oldHash && (await isPassword(oldHash, password))) {
        throw invalidField('password', 'must be new, since an owner may know an old one');
      }
    }
    return hashPassword(password);
  }
}

function assertMayCreate({ mayCreateWorkspaces }: Account): void {
  if (!mayCreateWorkspaces) throw forbidden('The administrator has not allowed you to make workspaces.');
}
