import { Injectable } from '@nestjs/common';
import type { Queryable } from '#database';
import { SecretBox } from '../../common/index.js';
import { WorkspacesRepository } from '../../workspaces/index.js';
import { AccountChanges } from '../accounts/account-changes.js';
import type { Account, Entrant, Session } from '../accounts/account.js';
import { AccountsRepository } from '../accounts/accounts.repository.js';
import { PasswordsService } from '../sign-in/passwords.service.js';
import { type Checks, OidcProvider, staleAttempt } from './oidc-provider.js';
import type { FinishSso, SsoAttemptView } from './sso.dto.js';

const ATTEMPT_MS = 15 * 60_000;

/** Sealed, and kept by the browser's tab meanwhile. So a stranger stores nothing here, and cannot finish in another's tab. */
interface Attempt {
  checks: Checks;
  until: number;
  /** Set if the identity is to take a password's place: the ID of the session in which that was proved. */
  linking?: string;
}

@Injectable()
export class SsoService {
  constructor(
    private readonly provider: OidcProvider,
    private readonly accounts: AccountsRepository,
    private readonly changes: AccountChanges,
    private readonly passwords: PasswordsService,
    private readonly workspaces: WorkspacesRepository,
    private readonly secrets: SecretBox,
  ) {}

  async begin(linking?: string): Promise<SsoAttemptView> {
    const { url, checks } = await this.provider.begin({ afresh: linking !== undefined });
    const attempt: Attempt = { checks, until: Date.now() + ATTEMPT_MS, linking };
    return { url, attempt: this.secrets.seal(JSON.stringify(attempt)) };
  }

  async beginLinking({ id, account }: Session, currentPassword: string, network: string): Promise<SsoAttemptView> {
    await this.passwords.prove(account, currentPassword, network);
    return this.begin(id);
  }

  async finish({ attempt: sealed, query }: FinishSso, presentSession: () => Promise<Session>): Promise<Entrant> {
    const { checks, linking } = this.open(sealed);
    if (new URLSearchParams(query).get('state') !== checks.expectedState) throw staleAttempt();
    const session = linking === undefined ? undefined : await presentSession();
    if (session?.id !== linking) throw staleAttempt();
    const { identity, email, emailIsVerified } = await this.provider.finish(query, checks);
    return this.changes.run(async (transaction) => {
      const account = await this.accounts.putWithIdentity(transaction, identity, email, emailIsVerified);
      if (session)
        await this.changes.absorb(transaction, account, await this.changes.hold(transaction, session.account));
      if (emailIsVerified) await this.claimInvitations(transaction, account);
      const { memberships = [] } = (await this.accounts.find(account.id, transaction)) ?? {};
      return { account, memberId: session?.memberId ?? memberships[0]?.id };
    });
  }

  private async claimInvitations(transaction: Queryable, { id, email }: Account): Promise<void> {
    const invited = await this.accounts.invitationsOf(transaction, email);
    for (const { workspaceId } of invited) await this.workspaces.lock(transaction, workspaceId);
    const { memberships = [] } = (await this.accounts.find(id, transaction)) ?? {};
    // Read again under the locks: an invitation may just have been withdrawn, or its member given a token.
    for (const member of await this.accounts.invitationsOf(transaction, email)) {
      const isLocked = invited.some((seen) => seen.id === member.id);
      if (isLocked && !memberships.some(({ workspaceId }) => workspaceId === member.workspaceId)) {
        await this.changes.attach(transaction, { id, email }, member);
      }
    }
  }

  private open(sealed: string): Attempt {
    try {
      const attempt = JSON.parse(this.secrets.open(sealed)) as Attempt;
      if (attempt.until > Date.now()) return attempt;
    } catch {
      // One that this server did not seal gets the same refusal as one that has expired.
    }
    throw staleAttempt();
  }
}
