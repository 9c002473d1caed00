import { Injectable, type OnModuleInit } from '@nestjs/common';
import type { Queryable } from '#database';
import type { InboxItem, Message } from '#protocol';
import { digest, Upkeep } from '../../common/index.js';
import { Settings } from '../../config/index.js';
import { MemoryRepository, type NewTurn, type Turn } from './memory.repository.js';

const BATCH = 500;

function messagesOf({ invocationId, contextId, input, answer }: Turn): Message[] {
  return [
    { messageId: `${invocationId}-input`, contextId, role: 'ROLE_USER', parts: [{ text: input }] },
    { messageId: invocationId, contextId, role: 'ROLE_AGENT', parts: [{ text: answer }] },
  ];
}

/** What agents remember of a key's calls. The key's continuity decides what belongs to one conversation. */
@Injectable()
export class KeyMemory implements OnModuleInit {
  constructor(
    private readonly memory: MemoryRepository,
    private readonly settings: Settings,
    private readonly upkeep: Upkeep,
  ) {}

  onModuleInit(): void {
    const days = this.settings.retentionDays;
    if (days === undefined) return;
    this.upkeep.add({
      name: 'delete old invoke memory',
      everyMs: 600_000,
      run: async () => (await this.memory.deleteOld(days, BATCH)) === BATCH,
    });
  }

  /** The transaction holds the key's lock. */
  async remember(transaction: Queryable, turn: NewTurn): Promise<void> {
    const kept = await this.memory.conversationOf(turn.invocationId, transaction);
    if (kept) await this.memory.remember(transaction, kept.conversation, turn);
  }

  /** The conversation that an invoke's item belongs to, with its earlier turns. */
  async recall({ taskId, kind }: InboxItem): Promise<Partial<Pick<InboxItem, 'conversationKey' | 'history'>>> {
    const kept = await this.memory.conversationOf(taskId);
    const scope = kept ? [kept.conversation, kept.epoch] : taskId;
    const conversationKey = digest(`invoke ${JSON.stringify(scope)}`).slice(0, 32);
    if (!kept || kind !== 'message') return { conversationKey };
    return { conversationKey, history: (await this.memory.recall(kept.conversation)).flatMap(messagesOf) };
  }
}
