import { Injectable } from '@nestjs/common';
import { type Chat, chat, type TokenUsage } from '#models';
import { OutboundClient } from '#outbound';
import type { Agent } from '../agents/index.js';
import { SecretBox } from '../common/index.js';
import { Settlement } from '../invoke/index.js';
import { type Hosted, openEndpoint } from '../models/index.js';
import { ModelUsageRepository } from './model-usage.repository.js';

export type HostedAgent = Agent & { hosted: Hosted };

export const isHosted = (agent: Agent | undefined): agent is HostedAgent => Boolean(agent?.hosted);

export interface Question extends Chat {
  /** The invoke to book the tokens to. */
  invocationId?: string;
}

const modelOf = ({ hosted }: HostedAgent) => `${hosted.baseUrl} ${hosted.model}`;

function totalOf(used: TokenUsage[]): TokenUsage | undefined {
  const sum = (field: keyof TokenUsage) => used.reduce((total, usage) => total + usage[field], 0);
  return used.length > 0 ? { inputTokens: sum('inputTokens'), outputTokens: sum('outputTokens') } : undefined;
}

/** Asks a hosted agent's model, and keeps count of what that used. */
@Injectable()
export class Model {
  constructor(
    private readonly outbound: OutboundClient,
    private readonly secrets: SecretBox,
    private readonly usage: ModelUsageRepository,
    private readonly invokes: Settlement,
  ) {}

  /** Whether it has ever begun a reply with unmarked reasoning, which a stream would show to the caller. */
  thinksAloud(agent: HostedAgent): Promise<boolean> {
    return this.usage.hasThoughtAloud(agent.id, modelOf(agent));
  }

  /** Throws a `ModelFailure` unless the model gives a whole answer. */
  async ask(agent: HostedAgent, question: Question): Promise<{ text: string; usage?: TokenUsage }> {
    const model = { ...agent.hosted, ...openEndpoint(this.secrets, agent.hosted) };
    const used: TokenUsage[] = [];
    let text: string | undefined;
    let thoughtAloud: string | undefined;
    try {
      text = await chat(this.outbound, model, {
        ...question,
        onUsage: (usage) => used.push(usage),
        onThoughtAloud: () => (thoughtAloud = modelOf(agent)),
      });
      return { text, usage: totalOf(used) };
    } finally {
      const usage = totalOf(used);
      await this.usage.add(agent.id, text === undefined && !question.abort.aborted, usage, thoughtAloud);
      if (question.invocationId && usage) await this.invokes.bookTokens(question.invocationId, usage);
    }
  }
}
