import { Injectable } from '@nestjs/common';
import { type Principal, Reach } from '../access/index.js';
import { AgentViews, cardSkills } from '../agents/index.js';
import { CURSOR_SHAPES, decodeCursor, encodeCursor, mapPage, type Page, toPage } from '../http/index.js';
import type { DirectoryEntry, DirectoryQuery } from './directory.dto.js';
import { DirectoryRepository, type Listed, type Reader } from './directory.repository.js';
import { matcherFor, textOf } from './matching.js';

const BATCH = 100;
/** How far one call looks, since anybody may make it. Its cursor goes on from there, even if it found nothing. */
const SCAN_BYTES = 1_000_000;

@Injectable()
export class DirectoryService {
  constructor(
    private readonly agents: DirectoryRepository,
    private readonly views: AgentViews,
    private readonly reach: Reach,
  ) {}

  async search(who: Principal | undefined, query: DirectoryQuery): Promise<Page<DirectoryEntry>> {
    const page = await this.scan(await this.readerOf(who, query.workspace), query);
    return mapPage(page, (agent) => ({
      handle: agent.handle,
      name: agent.name,
      address: this.views.address(agent),
      description: agent.description,
      skills: cardSkills(agent),
      trust: agent.isOwnText ? 'team' : 'outside',
    }));
  }

  /** The administrator is no caller, and sees what a workspace's members do. */
  private async readerOf(who: Principal | undefined, slug = 'main'): Promise<Reader> {
    if (who?.kind === 'admin') return { callerId: null, teamId: await this.reach.workspaceId(who, slug) };
    return { callerId: who?.id ?? null, teamId: who && who.kind !== 'guest' ? who.workspaceId : null };
  }

  private async scan(reader: Reader, { q = '', cursor, limit }: DirectoryQuery): Promise<Page<Listed>> {
    const matches = matcherFor(q);
    const found: Listed[] = [];
    let after = decodeCursor(cursor, CURSOR_SHAPES.text) ?? '';
    for (let room = SCAN_BYTES; room >= 0;) {
      const batch = await this.agents.shownTo(reader, after, BATCH, room);
      for (const agent of batch) {
        if (matches(textOf(agent))) found.push(agent);
        if (found.length > limit) return toPage(found, limit, ({ handle }) => handle);
        room -= agent.bytes;
        after = agent.handle;
      }
      if (batch.length < BATCH && room >= 0) return { items: found, nextCursor: null };
    }
    return { items: found, nextCursor: encodeCursor(after) };
  }
}
