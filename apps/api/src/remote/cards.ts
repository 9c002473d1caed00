import { Injectable, type OnModuleDestroy, type OnModuleInit } from '@nestjs/common';
import { faultOf, type Profile, readProfile } from '#relay';
import { AgentsRepository, AgentsService, type AgentView, defaultProfile } from '../agents/index.js';
import { AuditService, differences, SERVER_ACTOR } from '../audit/index.js';
import { ignoreRefusal, Log, Upkeep } from '../common/index.js';
import { Rests } from '../inbox/index.js';
import { messageMaterial, Moderator } from '../moderation/index.js';
import { ANY_EVER_REMOTE, type CardRead, CardsRepository } from './cards.repository.js';
import { noteOf } from './fault-note.js';
import { isRemote, Partners, type RemoteAgent } from './partners.js';
import { Slots } from './slots.js';

const TIMEOUT_MS = 30_000;
const SAVE_WAITS_MS = 5000;
const DAY_SECONDS = 86_400;
const LONGEST_RETRY_SECONDS = 300;

const isSame = (one: unknown, other: unknown) =>
  Object.keys(differences({ it: one }, { it: other ?? null })).length === 0;

/** Of a card's profile, what differs from the agent's and would replace nothing that an operator wrote. */
function newsIn(card: Profile, agent: RemoteAgent): Profile {
  const { handle, description, skills, cardProfile: taken } = agent;
  const isUnwritten = {
    description: [taken?.description, defaultProfile(handle, {}).description].includes(description),
    skills: isSame(skills, taken?.skills) || skills.every(({ id, tags }) => id === handle && tags.join() === 'inbox'),
  };
  const fields = (['description', 'skills'] as const).filter(
    (field) => isUnwritten[field] && card[field] && !isSame(agent[field], card[field]),
  );
  return Object.fromEntries(fields.map((field) => [field, card[field]]));
}

/** Reads remote agents' cards: for their description and skills, and so that a bad pairing shows before any mail waits. */
@Injectable()
export class Cards implements OnModuleInit, OnModuleDestroy {
  private readonly slots: Slots;

  constructor(
    log: Log,
    private readonly upkeep: Upkeep,
    private readonly rows: CardsRepository,
    private readonly agentRows: AgentsRepository,
    private readonly agents: AgentsService,
    private readonly audit: AuditService,
    private readonly partners: Partners,
    private readonly moderator: Moderator,
    private readonly rests: Rests,
  ) {
    this.slots = new Slots(1, log, () => undefined);
  }

  onModuleInit(): void {
    this.upkeep.add({ name: 'read remote cards', everyMs: 2000, onlyIf: ANY_EVER_REMOTE, run: () => this.startDue() });
  }

  onModuleDestroy(): Promise<void> {
    return this.slots.stop();
  }

  /** An agent that was just saved, with its card's description and skills if those can be read soon. */
  async withCard(saved: AgentView): Promise<AgentView> {
    await this.slots.within(SAVE_WAITS_MS, (late) => this.readNow(saved.id, late));
    const { description, skills } = (await this.agentRows.find({ id: saved.id })) ?? saved;
    return Object.assign(saved, { description, skills });
  }

  private async readNow(agentId: string, late: AbortSignal): Promise<void> {
    const reading = this.slots.run(agentId, async () => {
      for (const due of await this.rows.claim(1, agentId)) await this.read(due);
    });
    await Promise.race([reading, new Promise((resolve) => late.addEventListener('abort', resolve))]);
  }

  private async startDue(): Promise<void> {
    for (const due of await this.rows.claim(this.slots.free)) void this.slots.run(due.agentId, () => this.read(due));
  }

  private async read(due: CardRead): Promise<void> {
    const asked = await this.agentRows.find({ id: due.agentId });
    if (!isRemote(asked)) {
      // The card that failed is no longer its own.
      await this.rests.noteMended(due.agentId);
      await this.rows.noteRead({ ...due, failures: 0 }, DAY_SECONDS);
      return;
    }
    const { target } = this.partners.of(asked);
    const card = await this.slots.within(TIMEOUT_MS, (signal) => readProfile(target, signal)).catch(faultOf);
    const agent = await this.agentRows.find({ id: due.agentId });
    if (this.slots.stopping.aborted || !isRemote(agent) || !isSame(agent.remote, asked.remote)) return;
    if (card instanceof Error) {
      const note = noteOf(card);
      await this.rests.noteBroken(agent.id, { ...note, fault: 'answerer' });
      const seconds = Math.max(Math.min(5 * 2 ** due.failures, LONGEST_RETRY_SECONDS), note.retryAfterSeconds ?? 0);
      await this.rows.noteRead({ ...due, failures: due.failures + 1 }, seconds);
      return;
    }
    if (due.failures > 0) await this.rests.noteMended(agent.id);
    try {
      await this.take(agent, newsIn(card, agent));
      await this.rows.noteRead({ ...due, failures: 0 }, DAY_SECONDS);
    } catch (error) {
      // An operator has just changed it, or moderation is away. It is read again in a minute.
      ignoreRefusal(error);
    }
  }

  /** A card's words are another party's, and teammates' models will read them. */
  private async take(agent: RemoteAgent, news: Profile): Promise<void> {
    if (Object.keys(news).length === 0) return;
    const party = { kind: 'agent', handle: agent.handle, workspace: agent.workspace.slug } as const;
    const border = {
      workspaceId: agent.workspaceId,
      direction: 'input',
      agentId: agent.id,
      from: party,
      to: party,
    } as const;
    if (await this.moderator.blocks(border, { material: messageMaterial({ parts: [{ data: news }] }) })) return;
    const expected = { description: agent.description, skills: agent.skills };
    await this.audit.change(SERVER_ACTOR, async (transaction, record) => {
      await this.agents.updating(agent, { ...news, expected })(transaction, record);
      await this.agentRows.update(transaction, agent.id, { cardProfile: { ...agent.cardProfile, ...news } });
    });
  }
}
