import type { OutboundClient } from '#outbound';
import { type Endpoint, openClient } from './endpoint.js';
import { faultOf, quoted } from './fault.js';
import { ModelFailure, ModelReply, type TokenUsage } from './model-reply.js';
import { serviceErrorOf } from './service-error.js';

/** Keep-alives alone hold a call open for this many times its timeout. */
const KEEP_ALIVE_TIMEOUTS = 10;

export const TIMEOUT = 'TIMEOUT';

export interface ChatMessage {
  role: 'system' | 'user' | 'assistant';
  content: string;
  /** Of a user's turn, as `data:` URLs. */
  images?: string[];
}

/** Plain text stays a string, which is all that some services take. */
function onTheWire({ role, content, images }: ChatMessage) {
  if (!images) return { role, content };
  const pictures = images.map((url) => ({ type: 'image_url' as const, image_url: { url } }));
  return { role: 'user' as const, content: [{ type: 'text' as const, text: content }, ...pictures] };
}

export interface ChatModel extends Endpoint {
  instructions: string;
  /** How long it may stay silent. */
  timeoutSeconds: number;
  maxOutputTokens?: number;
}

export interface Chat {
  /** The user's and the assistant's turns, ending with the user's. */
  turns: ChatMessage[];
  abort: AbortSignal;
  traceparent?: string;
  /** Given, the model is asked to stream. */
  stream?: {
    add(text: string): void;
    /** The text so far is void, and the answer begins again. */
    restart(): void;
  };
  /** Told what each request used, also one that gave no answer. */
  onUsage?: (usage: TokenUsage) => void;
  /** Told of a reply whose reasoning could not be kept out of a stream. */
  onThoughtAloud?: () => void;
}

/** The fields of a request on which services disagree. Each is changed when a service refuses it. */
interface Dialect {
  asksForUsage: boolean;
  capField: 'max_tokens' | 'max_completion_tokens';
}

/** Asks for one chat completion at a time, in the form that the service takes. */
export class Completions {
  private readonly dialect: Dialect = { asksForUsage: true, capField: 'max_tokens' };

  constructor(
    private readonly outbound: OutboundClient,
    private readonly model: ChatModel,
  ) {}

  /** The model's next turn. Throws a `ModelFailure` unless it is whole. */
  async ask(question: Chat): Promise<string> {
    const reply = new ModelReply();
    try {
      await this.gather(question, reply);
      return reply.finish();
    } catch (error) {
      if (error instanceof ModelFailure) throw this.withRefusalQuoted(error);
      if (await this.adaptsTo(error, question)) return await this.ask(question);
      const hasImages = question.turns.some(({ images }) => images);
      throw new ModelFailure(await faultOf(error, this.model, hasImages));
    } finally {
      if (reply.usage) question.onUsage?.(reply.usage);
      if (reply.thoughtAloud) question.onThoughtAloud?.();
    }
  }

  private withRefusalQuoted(failure: ModelFailure): ModelFailure {
    const detail = failure.refusal && quoted(failure.refusal, this.model);
    return detail ? new ModelFailure({ ...failure.fault, detail, quotesService: true }, detail) : failure;
  }

  private async adaptsTo(error: unknown, { stream }: Chat): Promise<boolean> {
    const reported = await serviceErrorOf(error);
    if (!reported?.refusal || ![400, 422].includes(reported.refusal.status)) return false;
    const { dialect } = this;
    if (stream && dialect.asksForUsage && reported.mentions(/stream_options|include_usage/)) {
      dialect.asksForUsage = false;
      return true;
    }
    if (dialect.capField === 'max_tokens' && reported.mentions(/use .?max_completion_tokens/i)) {
      dialect.capField = 'max_completion_tokens';
      return true;
    }
    return false;
  }

  private async gather({ turns, abort, stream, traceparent }: Chat, reply: ModelReply): Promise<void> {
    const { model, instructions, timeoutSeconds, maxOutputTokens } = this.model;
    const { completions } = (
      await openClient(this.outbound, this.model, { onBytes: () => silence.refresh(), traceparent })
    ).chat;
    const timedOut = new AbortController();
    const giveUpAfter = (seconds: number, what: string) =>
      setTimeout(() => {
        timedOut.abort(new ModelFailure({ whose: 'unclear', reason: TIMEOUT, what: `${what} for ${seconds} s` }));
      }, seconds * 1000);
    const silence = giveUpAfter(timeoutSeconds, 'was silent');
    const stall = giveUpAfter(timeoutSeconds * KEEP_ALIVE_TIMEOUTS, 'sent only keep-alives');
    const signal = AbortSignal.any([abort, timedOut.signal]);
    const messages: ChatMessage[] = instructions ? [{ role: 'system', content: instructions }, ...turns] : turns;
    const body = { model, messages: messages.map(onTheWire), [this.dialect.capField]: maxOutputTokens };
    try {
      if (!stream) {
        reply.add(await completions.create(body, { signal }), 'message');
        return;
      }
      const options = this.dialect.asksForUsage ? { include_usage: true } : undefined;
      const { data: chunks, response } = await completions
        .create({ ...body, stream: true, stream_options: options }, { signal })
        .withResponse();
      // A service that cannot stream answers all at once.
      if (response.headers.get('content-type')?.startsWith('application/json')) {
        reply.add(await response.json(), 'message');
        return;
      }
      for await (const chunk of chunks) {
        stall.refresh();
        stream.add(reply.add(chunk, 'delta'));
      }
      // The library ends an aborted stream as if it were complete.
      signal.throwIfAborted();
    } catch (error) {
      timedOut.signal.throwIfAborted();
      throw error;
    } finally {
      clearTimeout(silence);
      clearTimeout(stall);
    }
  }
}
