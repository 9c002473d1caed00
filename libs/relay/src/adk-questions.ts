import { isFile, isObject, type JsonObject, type Part, partsText, type TaskStatus } from '#protocol';

/**
 * Google's ADK asks its caller by calling a tool, and takes only that tool's result for an answer. These two tools take
 * free words. A caller's words never stand for the result of any other, such as an approval.
 */
const WORDING: Record<string, (args: JsonObject) => Part[]> = {
  adk_request_input: ({ message, response_schema: schema }) => [
    { text: typeof message === 'string' && message ? message : 'The agent needs more input.' },
    ...(isObject(schema) ? [{ data: { response_schema: schema } }] : []),
  ],
  get_user_choice: ({ options }) => [{ text: ['Choose one:', ...[options].flat().map(String)].join('\n- ') }],
};

interface Question {
  call: { id: unknown; name: string };
  words: Part[];
}

function questionIn({ data, metadata }: Part): Question | undefined {
  if (metadata?.adk_type !== 'function_call' || !isObject(data)) return undefined;
  const { id, name, args } = data;
  if (typeof name !== 'string' || !Object.hasOwn(WORDING, name)) return undefined;
  return { call: { id, name }, words: WORDING[name]?.(isObject(args) ? args : {}) ?? [] };
}

const questionsIn = (parts: readonly Part[] = []) => parts.flatMap((part) => questionIn(part) ?? []);
const isComplaint = ({ metadata }: Part) => metadata?.validation_error === true;

/** A status's parts, with ADK's questions put into words. */
export function inWords(parts: Part[]): Part[] {
  if (questionsIn(parts).length === 0) return parts;
  return parts.filter((part) => !isComplaint(part)).flatMap((part) => questionIn(part)?.words ?? part);
}

/** A caller's parts, in the form in which they answer that status. */
export function asAnswerTo(status: TaskStatus | undefined, parts: Part[]): Part[] {
  const questions = questionsIn(status?.message?.parts);
  if (questions.length === 0 || parts.some(({ metadata }) => metadata?.adk_type === 'function_response')) return parts;
  const response = { result: partsText(parts.filter((part) => !isFile(part))) };
  const metadata = { adk_type: 'function_response' };
  return [...questions.map(({ call }) => ({ data: { ...call, response }, metadata })), ...parts.filter(isFile)];
}

/** Whether ADK has left a message unread, because a question is still open in its context. */
export function insistsOnAnswer({ message }: TaskStatus): boolean {
  return questionsIn(message?.parts).length > 0 && message?.parts.some(isComplaint) === true;
}
