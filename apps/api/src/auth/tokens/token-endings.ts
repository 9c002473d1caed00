import { Injectable, type OnModuleInit } from '@nestjs/common';
import type { Queryable } from '#database';
import { AuditService, type RecordChange, SERVER_ACTOR } from '../../audit/index.js';
import { Upkeep } from '../../common/index.js';
import { ANY_TOKEN_EXPIRED, type EndedToken, TokensRepository } from './tokens.repository.js';

const BATCH = 200;

/** Ends tokens whose reason is gone. Deleting one is what ends its open polls, streams and push configs. */
@Injectable()
export class TokenEndings implements OnModuleInit {
  constructor(
    private readonly tokens: TokensRepository,
    private readonly audit: AuditService,
    private readonly upkeep: Upkeep,
  ) {}

  onModuleInit(): void {
    this.upkeep.add({
      name: 'end expired tokens',
      everyMs: 1000,
      onlyIf: ANY_TOKEN_EXPIRED,
      everyProcess: true,
      run: () => this.endExpired(),
    });
  }

  /** Whoever knew the member's old password may have made any of these. */
  async endForNewPassword(
    transaction: Queryable,
    record: RecordChange,
    memberId: string,
    keptId: string | null,
  ): Promise<void> {
    await this.log(
      transaction,
      record,
      'token.revoke',
      await this.tokens.deleteOthersOf(transaction, memberId, keptId),
    );
    await this.endAgentTokensMadeBy(transaction, record, memberId);
  }

  /** An agent's token reads the inbox, and its maker has seen it. Guests' tokens and keys serve others, and stay. */
  async endAgentTokensMadeBy(transaction: Queryable, record: RecordChange, memberId: string): Promise<void> {
    await this.log(
      transaction,
      record,
      'token.revoke',
      await this.tokens.deleteAgentTokensMadeBy(transaction, memberId),
    );
  }

  private endExpired(): Promise<boolean> {
    return this.audit.change(SERVER_ACTOR, async (transaction, record) => {
      const ended = await this.tokens.deleteExpired(transaction, BATCH);
      await this.log(transaction, record, 'token.expire', ended);
      return ended.length === BATCH;
    });
  }

  private async log(transaction: Queryable, record: RecordChange, action: string, ended: EndedToken[]): Promise<void> {
    for (const { workspaceId, holderId, name } of ended) {
      const holder = await this.tokens.holderName(transaction, holderId);
      await record(workspaceId, action, holder, { name: { from: name, to: null } });
    }
  }
}
