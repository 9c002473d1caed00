import { Injectable } from '@nestjs/common';
import type { Queryable } from '#database';
import { AuditService, SERVER_ACTOR } from '../../audit/index.js';
import { digest, DomainError, forbidden, newCredential } from '../../common/index.js';
import { Settings } from '../../config/index.js';
import { MembersRepository, PasswordLinksRepository, WorkspacesRepository } from '../../workspaces/index.js';
import { AccountChanges } from '../accounts/account-changes.js';
import type { Account, Entrant } from '../accounts/account.js';
import { AccountsRepository } from '../accounts/accounts.repository.js';
import { TokensRepository } from '../tokens/tokens.repository.js';
import { hashPassword } from './password-hash.js';
import { assertPasswordsOn } from './passwords.service.js';
import { SetupLinksRepository } from './setup-links.repository.js';
import type { CreateFirstOwner } from './sign-in.dto.js';

function staleLink(): DomainError {
  const advice = 'Use the one that the server printed at its latest start, or sign in if it has an owner.';
  return new DomainError('forbidden', 'INVALID_LINK', `This link is not valid. ${advice}`);
}

/** Only somebody who can read the server's output can claim a new server. */
@Injectable()
export class FirstOwnerService {
  constructor(
    private readonly settings: Settings,
    private readonly setupLinks: SetupLinksRepository,
    private readonly accounts: AccountsRepository,
    private readonly changes: AccountChanges,
    private readonly workspaces: WorkspacesRepository,
    private readonly members: MembersRepository,
    private readonly links: PasswordLinksRepository,
    private readonly tokens: TokensRepository,
    private readonly audit: AuditService,
  ) {}

  async isNeeded(): Promise<boolean> {
    return !(await this.setupLinks.hasOwner());
  }

  /** Undefined once there is an owner. A new link ends the last. */
  async newLink(): Promise<string | undefined> {
    const secret = newCredential();
    const made = await this.setupLinks.replace(digest(secret));
    return made ? `${this.settings.publicUrl}/console/setup#${secret}` : undefined;
  }

  async create({ secret, email, password }: CreateFirstOwner): Promise<Entrant> {
    assertPasswordsOn(this.settings);
    // Checked first, so that a stranger cannot make the server hash.
    if (!(await this.setupLinks.exists(digest(secret)))) throw staleLink();
    const passwordHash = await hashPassword(password);
    return this.changes.run(async (transaction) => {
      const id = await this.accounts.addWithPassword(transaction, email, passwordHash);
      const memberId = await this.install(transaction, secret, { id, email, memberships: [] });
      return { account: { id, passwordHash }, memberId };
    });
  }

  become(proved: Account, secret: string): Promise<Entrant> {
    if (proved.passwordHash !== null) throw forbidden('This is for single sign-on. Create the owner with a password.');
    return this.changes.run(async (transaction) => {
      const account = await this.changes.hold(transaction, proved);
      return { account, memberId: await this.install(transaction, secret, account) };
    });
  }

  private async install(
    transaction: Queryable,
    secret: string,
    account: Pick<Account, 'id' | 'email' | 'memberships'>,
  ): Promise<string> {
    const workspaceId = await this.setupLinks.use(transaction, digest(secret));
    if (workspaceId === undefined) throw staleLink();
    await this.workspaces.lock(transaction, workspaceId);
    const { email } = account.memberships.find((member) => member.workspaceId === workspaceId) ?? account;
    const id = await this.members.putOwner(transaction, workspaceId, email);
    // The email may have been a member's already, whose earlier ways in must not become an owner's.
    await this.members.update(transaction, id, { accountId: account.id });
    await this.links.endAllOf(transaction, id);
    await this.tokens.delete(transaction, { holderId: id });
    await this.accounts.markMadeAtSetup(transaction, account.id);
    const record = this.audit.recorder(transaction, SERVER_ACTOR);
    await record(workspaceId, 'member.setup', email, { role: { from: null, to: 'owner' } });
    return id;
  }
}
