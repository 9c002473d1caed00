import { isObject, LIMITS } from '#protocol';
import { CUT_OFF, type EndpointFault, MALFORMED, TOO_LARGE } from './fault.js';
import { reportsError, ServiceError } from './service-error.js';
import { afterUnopenedThought, ThoughtFilter } from './thoughts.js';

/** Half a reply's limit, since a task holds its answer twice: as a message and as an artifact. */
const MAX_BYTES = LIMITS.requestBytes / 2;
const REFUSAL_CHARACTERS = 2000;

/** How OpenAI and the services that copy it say that the model had finished. */
const WHOLE = new Set(['stop', 'eos', 'eos_token', 'stop_sequence', 'end_turn']);

export const TOKEN_LIMIT = 'TOKEN_LIMIT';

export interface TokenUsage {
  inputTokens: number;
  outputTokens: number;
}

export class ModelFailure extends Error {
  constructor(
    readonly fault: EndpointFault,
    /** The model's own words to the caller, if it refused. */
    readonly refusal?: string,
  ) {
    super(`The model ${fault.what}.`);
  }
}

const isCount = (value: unknown): value is number => Number.isSafeInteger(value) && Number(value) >= 0;

function unfinished(finishReason: string, hasText: boolean): EndpointFault {
  switch (finishReason) {
    case 'length':
    case 'model_length':
    case 'max_tokens':
      // A limit that leaves no room for a single word is likely to stop every message.
      return { whose: hasText ? 'message' : 'unclear', reason: TOKEN_LIMIT, what: 'was cut off at its token limit' };
    case 'content_filter':
      return { whose: 'message', reason: 'CONTENT_REFUSED', what: "was stopped by its provider's content filter" };
    case 'tool_calls':
    case 'function_call':
      return { whose: 'message', reason: 'TOOL_CALL', what: 'asked for a tool, and a hosted agent has none' };
    default: {
      const detail = /^[a-z_]{1,40}$/.test(finishReason) ? `its finish_reason was "${finishReason}".` : undefined;
      return { whose: 'unclear', reason: 'UNFINISHED', what: 'stopped before it had finished', detail };
    }
  }
}

/** Gathers a reply from a whole chat completion or from its chunks, trusting the shape of neither. */
export class ModelReply {
  usage: TokenUsage | undefined;
  /** Whether it began with reasoning that only its end gave away, too late for a stream. Set by `finish`. */
  thoughtAloud = false;
  private readonly thoughts = new ThoughtFilter();
  private text = '';
  private refusal = '';
  private bytes = 0;
  private finishReason: string | undefined;
  private understood = false;

  /** `holder` is where a choice has its content. Returns the text that is new. */
  add(piece: unknown, holder: 'message' | 'delta'): string {
    if (reportsError(piece)) throw new ServiceError(piece);
    if (!isObject(piece) || !Array.isArray(piece.choices)) throw new ModelFailure(MALFORMED);
    this.understood = true;
    const { prompt_tokens: inputTokens, completion_tokens: outputTokens } = isObject(piece.usage) ? piece.usage : {};
    if (isCount(inputTokens) && isCount(outputTokens)) this.usage = { inputTokens, outputTokens };

    const choice: unknown = piece.choices[0] ?? {};
    if (!isObject(choice)) throw new ModelFailure(MALFORMED);
    if (choice.error) throw new ServiceError(choice.error);
    // A whole completion has ended even if it does not say why.
    this.noteEnd(choice.finish_reason || (holder === 'message' ? 'stop' : undefined));
    const said = isObject(choice[holder]) ? choice[holder] : {};
    this.noteRefusal(said.refusal);
    const parts: unknown[] = [said.content ?? ''].flat();
    const text = this.thoughts.add(parts.map((part) => this.textOf(part)).join(''));
    this.bytes += Buffer.byteLength(JSON.stringify(text)) - 2;
    if (this.bytes > MAX_BYTES) throw new ModelFailure(TOO_LARGE);
    this.text += text;
    return text;
  }

  /** The answer, if the model gave a whole one. */
  finish(): string {
    if (!this.understood) throw new ModelFailure(MALFORMED);
    if (this.refusal) {
      const fault = { whose: 'message', reason: 'CONTENT_REFUSED', what: 'refused to answer' } as const;
      throw new ModelFailure(fault, this.refusal.toWellFormed());
    }
    if (this.finishReason === undefined) throw new ModelFailure(CUT_OFF);
    const said = this.text + this.thoughts.flush();
    const text = afterUnopenedThought(said);
    this.thoughtAloud = text !== said;
    const hasText = text.trim() !== '';
    if (!WHOLE.has(this.finishReason)) throw new ModelFailure(unfinished(this.finishReason, hasText));
    if (!hasText) throw new ModelFailure({ whose: 'unclear', reason: 'EMPTY_REPLY', what: 'sent an empty reply' });
    return text;
  }

  /** A gateway may close with `stop` after the model gave another reason. */
  private noteEnd(reason: unknown): void {
    if (reason === undefined || !WHOLE.has(this.finishReason ?? 'stop')) return;
    this.finishReason = typeof reason === 'string' ? reason.toLowerCase() : '';
  }

  private noteRefusal(words: unknown): void {
    if (typeof words === 'string') this.refusal = (this.refusal + words).slice(0, REFUSAL_CHARACTERS);
  }

  private textOf(part: unknown): string {
    if (typeof part === 'string') return part;
    if (!isObject(part)) throw new ModelFailure(MALFORMED);
    this.noteRefusal(part.refusal);
    // Other parts hold reasoning or references.
    return part.type === 'text' && typeof part.text === 'string' ? part.text : '';
  }
}
