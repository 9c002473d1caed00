import type { OutboundClient } from '#outbound';
import { type Chat, type ChatMessage, type ChatModel, Completions } from './completion.js';
import { CONTEXT_FULL } from './fault.js';
import { ModelFailure, TOKEN_LIMIT, type TokenUsage } from './model-reply.js';

/** Drops the oldest turns. Many chat templates insist that the user speaks first. */
export function lastTurns(turns: ChatMessage[], count: number): ChatMessage[] {
  const kept = turns.slice(-Math.max(count, 1));
  return kept[0]?.role === 'assistant' ? kept.slice(1) : kept;
}

/** llama.cpp reports a context that fills up during the answer just as it reports a long answer. */
function lackedRoom({ fault }: ModelFailure, used: TokenUsage | undefined, cap = Infinity): boolean {
  if (fault.reason !== TOKEN_LIMIT) return fault.reason === CONTEXT_FULL;
  return !used || used.outputTokens < Math.min(cap, used.inputTokens);
}

/** An operator's cap that stops one answer may well stop them all. */
function blameCap(failure: ModelFailure, cap: number | undefined): ModelFailure {
  if (failure.fault.reason !== TOKEN_LIMIT || cap === undefined) return failure;
  return new ModelFailure({ ...failure.fault, whose: 'unclear', detail: `its output cap is ${cap}.` });
}

/** A message is too long only if a short one fits. If none does, the instructions or the cap fill the context. */
async function blameOverflow(completions: Completions, question: Chat, overflow: ModelFailure): Promise<ModelFailure> {
  try {
    await completions.ask({ ...question, stream: undefined, turns: [{ role: 'user', content: 'Say OK.' }] });
  } catch (error) {
    if (error instanceof ModelFailure && error.fault.reason === CONTEXT_FULL) {
      const what = 'has no room for any message beside its instructions and its output cap';
      return new ModelFailure({ ...error.fault, whose: 'answerer', what });
    }
  }
  return overflow;
}

/** The model's next turn, from as much of the conversation as it has room for. Throws a `ModelFailure` unless it is whole. */
export async function chat(outbound: OutboundClient, model: ChatModel, question: Chat): Promise<string> {
  const completions = new Completions(outbound, model);
  for (let { turns } = question; ; turns = lastTurns(turns, Math.floor(turns.length / 2))) {
    let used: TokenUsage | undefined;
    const onUsage = (usage: TokenUsage) => {
      used = usage;
      question.onUsage?.(usage);
    };
    try {
      return await completions.ask({ ...question, turns, onUsage });
    } catch (error) {
      if (!(error instanceof ModelFailure)) throw error;
      const cap = model.maxOutputTokens;
      if (!lackedRoom(error, used, cap)) throw blameCap(error, cap);
      if (turns.length === 1) {
        throw error.fault.reason === CONTEXT_FULL
          ? await blameOverflow(completions, question, error)
          : blameCap(error, cap);
      }
      // Otherwise a conversation that outgrew a small model would fail for ever.
      question.stream?.restart();
    }
  }
}
