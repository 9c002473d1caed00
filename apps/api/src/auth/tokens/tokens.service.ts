import { Injectable } from '@nestjs/common';
import { isId } from '#protocol';
import { accessLevelOf, type Caller, OPERATORS, OWNERS, type Principal, reaches } from '../../access/index.js';
import { actorOf, AuditService, differences } from '../../audit/index.js';
import { digest, forbidden, invalidField, newCredential, notFound } from '../../common/index.js';
import { mapPage, type Page, type PageQuery } from '../../http/index.js';
import { ApiKeysService } from '../../keys/index.js';
import { MembersService } from '../../workspaces/index.js';
import type { CreateToken, NewTokenView, TokenView } from './token.dto.js';
import { type ListedToken, TokensRepository } from './tokens.repository.js';

export interface TokenHolder {
  kind: Caller['kind'];
  id: string;
  workspaceId: string;
}

export function holderOf(kind: TokenHolder['kind'], { id, workspaceId }: Omit<TokenHolder, 'kind'>): TokenHolder {
  return { kind, id, workspaceId };
}

function tokenView({
  id,
  name,
  agent,
  createdAt,
  createdBy,
  expiresAt,
  lastUsedAt,
}: Omit<ListedToken, 'guest'>): TokenView {
  return { id, name, agent: agent ?? undefined, createdAt, createdBy, expiresAt, lastUsedAt };
}

function isSelf(who: Principal, holder: TokenHolder): boolean {
  return who.kind === 'member' && who.id === holder.id;
}

function assertManages(who: Principal, holder: TokenHolder): void {
  const managers = holder.kind === 'member' ? OWNERS : OPERATORS;
  if (!isSelf(who, holder) && !managers.includes(accessLevelOf(who))) {
    throw forbidden(`Only ${managers.join(', ')} may see or revoke another ${holder.kind}'s tokens.`);
  }
}

/** A token that expires must not buy its holder more time, as itself or as an agent. */
function expiryOf(who: Principal, holder: TokenHolder, asked: Date | null | undefined): Date | null {
  if (who.kind === 'admin' || who.expiresAt === undefined || holder.kind === 'guest') return asked ?? null;
  const latest = new Date(who.expiresAt);
  if (asked && asked > latest) {
    throw invalidField('expiresAt', `must not be after ${latest.toISOString()}, when your own token expires`);
  }
  return asked ?? latest;
}

@Injectable()
export class TokensService {
  constructor(
    private readonly tokens: TokensRepository,
    private readonly keys: ApiKeysService,
    private readonly members: MembersService,
    private readonly audit: AuditService,
  ) {}

  /** With `linkTo`, the token is a link to that agent. */
  async issue(
    who: Principal,
    holder: TokenHolder,
    { name, expiresAt: asked }: CreateToken,
    linkTo?: { id: string; handle: string },
  ): Promise<NewTokenView> {
    // A member's token reads that member's tasks, which not even an owner may do.
    if (holder.kind === 'member' && who.kind !== 'admin' && !isSelf(who, holder)) {
      throw forbidden("Only the member or the administrator makes a member's token.");
    }
    const [token, expiresAt] = [newCredential(), expiryOf(who, holder, asked)];
    return this.audit.change(actorOf(who), async (transaction, record) => {
      const { workspaceId, kind: holderKind, id: holderId } = holder;
      await this.members.lockForNewSecret(transaction, who, workspaceId);
      if (holderKind === 'member') await this.members.noteToken(transaction, holder);
      const fields = {
        workspaceId,
        holderKind,
        holderId,
        name,
        hash: digest(token),
        linkAgentId: linkTo?.id ?? null,
        createdBy: actorOf(who),
        expiresAt,
        lastUsedAt: null,
      };
      const stored = await this.tokens.add(transaction, fields);
      const target = await this.tokens.holderName(transaction, holderId);
      await record(workspaceId, 'token.create', target, differences({}, { name, linkTo: linkTo?.handle, expiresAt }));
      return Object.assign(tokenView(Object.assign(stored, { agent: linkTo?.handle ?? null })), { token });
    });
  }

  async list(who: Principal, holder: TokenHolder, query: PageQuery): Promise<Page<TokenView>> {
    assertManages(who, holder);
    return mapPage(await this.tokens.list({ holderId: holder.id }, query), tokenView);
  }

  /** Takes an API key's ID too. */
  async revoke(who: Principal, id: string): Promise<void> {
    const token = isId(id) ? await this.tokens.find(id) : null;
    if (!token) return this.keys.revoke(who, id, 'token');
    if (!reaches(who, token.workspaceId)) throw notFound('token');
    assertManages(who, { kind: token.holderKind, id: token.holderId, workspaceId: token.workspaceId });
    await this.audit.change(actorOf(who), async (transaction, record) => {
      await this.tokens.delete(transaction, { id });
      const target = await this.tokens.holderName(transaction, token.holderId);
      await record(token.workspaceId, 'token.revoke', target, { name: { from: token.name, to: null } });
    });
  }
}
