import { Injectable } from '@nestjs/common';
import { AuditService, SERVER_ACTOR } from '../../audit/index.js';
import { digest, DomainError, newCredential } from '../../common/index.js';
import { Settings } from '../../config/index.js';
import { MembersRepository, PasswordLinksRepository } from '../../workspaces/index.js';
import { SessionsRepository } from '../sessions/sessions.repository.js';
import { TokensRepository } from '../tokens/tokens.repository.js';
import type { CreateFirstOwner } from './account.dto.js';
import { type Account, AccountsRepository } from './accounts.repository.js';
import { hashPassword } from './password-hash.js';

function staleLink(): DomainError {
  const advice = 'Use the one that the server printed at its latest start, or sign in if it has an owner.';
  return new DomainError('forbidden', 'INVALID_LINK', `This link is not valid. ${advice}`);
}

/** Only somebody who can read the server's output can claim a new server. */
@Injectable()
export class FirstOwnerService {
  constructor(
    private readonly settings: Settings,
    private readonly accounts: AccountsRepository,
    private readonly members: MembersRepository,
    private readonly links: PasswordLinksRepository,
    private readonly sessions: SessionsRepository,
    private readonly tokens: TokensRepository,
    private readonly audit: AuditService,
  ) {}

  async isNeeded(): Promise<boolean> {
    return !(await this.accounts.hasOwner());
  }

  /** Undefined once there is an owner. A new link ends the last. */
  async newLink(): Promise<string | undefined> {
    const secret = newCredential();
    const made = await this.accounts.replaceSetupLink('main', digest(secret));
    return made ? `${this.settings.publicUrl}/console/setup#${secret}` : undefined;
  }

  async create({ secret, email, password }: CreateFirstOwner): Promise<Account> {
    // Checked first, so that a stranger cannot make the server hash.
    if (!(await this.accounts.isSetupLink(digest(secret)))) throw staleLink();
    const passwordHash = await hashPassword(password);
    return this.audit.change(SERVER_ACTOR, async (transaction, record) => {
      const workspaceId = await this.accounts.useSetupLink(transaction, digest(secret));
      if (workspaceId === undefined) throw staleLink();
      const id = await this.members.putOwner(transaction, workspaceId, email, passwordHash);
      // The email may have been a member's already, whose earlier ways in must not become an owner's.
      await this.links.endAllOf(transaction, id);
      await this.sessions.deleteOthers(transaction, id, null);
      await this.tokens.delete(transaction, { holderId: id });
      await record(workspaceId, 'member.setup', email, { role: { from: null, to: 'owner' } });
      return { id, passwordHash };
    });
  }
}
