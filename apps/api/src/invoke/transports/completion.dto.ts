import { LIMITS, type Part } from '#protocol';
import { invalidField } from '../../common/index.js';
import { Content, Handle, Id, Nested, OneOf, Text, Whole } from '../../http/index.js';
import { INVOKE_LIMITS } from '../invoke-limits.js';
import { checkTexts } from './invoke-message.js';

const optional = true;

class ChatMessage {
  @OneOf(['user', 'assistant', 'system']) role!: string;
  @Content() content!: string;
}

export class CompletionBody {
  @Content({ optional }) input?: string;
  @Nested(ChatMessage, { optional, list: INVOKE_LIMITS.parts, description: 'A conversation, in place of input.' })
  messages?: ChatMessage[];
  @Text({
    optional,
    exact: true,
    min: 1,
    max: LIMITS.idCharacters,
    description: 'For a key whose continuity is "context".',
  })
  contextId?: string;
}

/** A caller's conversation is all the caller's word, so it becomes one message, with any roles as labels in it. */
export function partsOf({ input, messages }: CompletionBody): Part[] {
  if ((input === undefined) === (messages === undefined))
    throw invalidField('input', 'or messages is required, but not both');
  const said = messages ?? [{ role: 'user', content: input ?? '' }];
  checkTexts(
    messages ? 'messages' : 'input',
    said.map((message) => message.content),
  );
  if (said.at(-1)?.role !== 'user') throw invalidField('messages', 'must end with a message of the role "user"');
  const labelled = said.some((message) => message.role !== 'user');
  return said.map(({ role, content }) => ({ text: labelled ? `${role}: ${content}` : content }));
}

export class TokenUsageView {
  @Whole() inputTokens!: number;
  @Whole() outputTokens!: number;
  @Whole() totalTokens!: number;
}

class Completion {
  @Id() agentId!: string;
  @Handle() handle!: string;
  @Id() invocationId!: string;
  @Content() text!: string;
  @OneOf(['stop'], { description: 'An answer that was cut off is an error.' }) finishReason!: string;
  @Nested(TokenUsageView, { nullable: true, description: "Null unless a hosted agent's model reported it." })
  usage!: TokenUsageView | null;
}

export class CompletionView {
  @Nested(Completion) data!: Completion;
}
