import { Injectable } from '@nestjs/common';
import { describeFault, ModelFailure } from '#models';
import type { Principal } from '../access/index.js';
import { AgentsService } from '../agents/index.js';
import { DomainError } from '../common/index.js';
import type { ModelTrialView, ModelUsageView } from './hosted.dto.js';
import { ModelUsageRepository } from './model-usage.repository.js';
import { isHosted, Model } from './model.js';

/** The test call streams if messages would, since a service can refuse one form and take the other. */
const UNREAD = { add: () => undefined, restart: () => undefined };

/** A hosted agent's model as operators see it. */
@Injectable()
export class HostedService {
  constructor(
    private readonly agents: AgentsService,
    private readonly model: Model,
    private readonly usage: ModelUsageRepository,
  ) {}

  /** One call with the saved settings, past the inbox. */
  async try(who: Principal, handle: string, text: string, abort: AbortSignal): Promise<ModelTrialView> {
    const agent = await this.agents.visibleTo(who, handle);
    if (!isHosted(agent))
      throw new DomainError('conflict', 'NOT_HOSTED', 'This agent has no model. Set "hosted" first.');
    const started = performance.now();
    const stream = agent.streaming ? UNREAD : undefined;
    const result = await this.model.ask(agent, { turns: [{ role: 'user', content: text }], abort, stream }).then(
      (answer) => ({ ok: true, text: answer.text, ...answer.usage }),
      (error: unknown) => {
        if (error instanceof ModelFailure) return { ok: false, problem: describeFault('The model', error.fault) };
        throw error;
      },
    );
    return { ...result, durationMs: Math.round(performance.now() - started) };
  }

  async usageOf(who: Principal, handle: string): Promise<ModelUsageView> {
    return { days: await this.usage.days((await this.agents.visibleTo(who, handle)).id) };
  }
}
