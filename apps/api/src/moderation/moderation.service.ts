import { Injectable, type OnModuleInit } from '@nestjs/common';
import { ServiceAway } from '#models';
import { type Principal, Reach } from '../access/index.js';
import { Upkeep } from '../common/index.js';
import { Settings } from '../config/index.js';
import type { Page, PageQuery } from '../http/index.js';
import { messageMaterial } from './material.js';
import type { ModerationTrialView } from './moderation.dto.js';
import { type BlockedMessage, ModerationRepository } from './moderation.repository.js';
import { Moderator } from './moderator.js';

const KEEP_DAYS = 30;
const BATCH = 500;

/** Moderation as operators see it. */
@Injectable()
export class ModerationService implements OnModuleInit {
  constructor(
    private readonly rows: ModerationRepository,
    private readonly moderator: Moderator,
    private readonly reach: Reach,
    private readonly upkeep: Upkeep,
    private readonly settings: Settings,
  ) {}

  onModuleInit(): void {
    const days = Math.min(KEEP_DAYS, this.settings.retentionDays ?? KEEP_DAYS);
    this.upkeep.add({
      name: 'delete old blocked messages',
      everyMs: 600_000,
      run: async () => (await this.rows.deleteOldBlocked(days, BATCH)) === BATCH,
    });
  }

  async listBlocked(who: Principal, slug: string, query: PageQuery): Promise<Page<BlockedMessage>> {
    return this.rows.listBlocked(await this.reach.workspaceId(who, slug), query);
  }

  async try(who: Principal, slug: string, text: string): Promise<ModerationTrialView> {
    const id = await this.reach.workspaceId(who, slug);
    const utterance = { material: messageMaterial({ parts: [{ text }] }) };
    if (await this.moderator.holdsCredential(utterance)) return { blocked: true, rule: 'credential' };
    try {
      const finding = await this.moderator.find(id, utterance);
      return { blocked: finding !== undefined, ...finding };
    } catch (error) {
      if (error instanceof ServiceAway) return { blocked: true, problem: error.message };
      throw error;
    }
  }
}
