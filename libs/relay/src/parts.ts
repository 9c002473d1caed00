import { isDeepStrictEqual } from 'node:util';
import { LIMITS, type Part, type StreamResponse, type Task, type TaskStatus } from '#protocol';

const hasContent = ({ text, data, raw, url }: Part) => [text, data, raw, url].some((each) => each !== undefined);

/** Google's ADK sends its model's thoughts and tool calls among the parts of the answer, marked in their metadata. */
const isThought = ({ metadata }: Part) => metadata?.adk_thought === true;
const isToolUse = ({ metadata }: Part) =>
  metadata?.adk_type === 'function_call' || metadata?.adk_type === 'function_response';

/** ProtoJSON leaves an empty list out, so `parts` may be missing. */
function withPublicParts<T extends { parts?: Part[] }>(holder: T, keepsToolUse = false): T {
  const parts = holder.parts?.filter(
    (part) => hasContent(part) && !isThought(part) && (keepsToolUse || !isToolUse(part)),
  );
  return { ...holder, parts: parts ?? [] };
}

function publicStatus(status: TaskStatus): TaskStatus {
  // A tool call that waits for the caller is the question itself.
  const asks = status.state === 'TASK_STATE_INPUT_REQUIRED' || status.state === 'TASK_STATE_AUTH_REQUIRED';
  return status.message ? { ...status, message: withPublicParts(status.message, asks) } : status;
}

/** The task without what is not meant for its caller. */
export function publicTask({ status, artifacts, history, ...rest }: Task): Task {
  return {
    ...rest,
    status: publicStatus(status),
    artifacts: artifacts?.map((artifact) => withPublicParts(artifact)),
    history: history?.map((message) => withPublicParts(message)),
  };
}

export function publicEvent(event: StreamResponse): StreamResponse {
  if ('task' in event) return { task: publicTask(event.task) };
  if ('message' in event) return { message: withPublicParts(event.message) };
  if ('statusUpdate' in event)
    return { statusUpdate: { ...event.statusUpdate, status: publicStatus(event.statusUpdate.status) } };
  return { artifactUpdate: { ...event.artifactUpdate, artifact: withPublicParts(event.artifactUpdate.artifact) } };
}

export function saysSomething(parts: readonly Part[]): boolean {
  return parts.some(({ text }) => text !== '');
}

/** Makes one part of each run of texts of one kind. */
export function joinTexts(parts: readonly Part[]): Part[] {
  const joined: Part[] = [];
  for (const part of parts) {
    const last = joined.at(-1);
    const isAlike = isDeepStrictEqual([last?.mediaType, last?.filename], [part.mediaType, part.filename]);
    if (last?.text !== undefined && part.text !== undefined && isAlike) last.text += part.text;
    else joined.push({ ...part });
  }
  return joined;
}

/** A server keeps each streamed piece as a part, and may so end up with more parts than a reply can hold. */
export function fitParts(parts: Part[]): Part[] {
  return parts.length <= LIMITS.parts ? parts : joinTexts(parts);
}

/** Whether these messages are pieces of one text. A2A has no mark for that, but such pieces often meet at a space. */
export function arePieces(messages: readonly Part[][]): boolean {
  const texts = messages.map((parts) => parts.map(({ text }) => text ?? '').join(''));
  const meetings = texts.slice(1).filter((text, index) => {
    const before = texts[index] ?? '';
    const repeatsAndGrows = text.length > before.length && before.trim() !== '' && text.startsWith(before);
    return !repeatsAndGrows && (before.endsWith(' ') || text.startsWith(' '));
  });
  return meetings.length > 0 && meetings.length * 3 >= texts.length - 1;
}

/** What a row of status messages comes to: the text that they are pieces of, or else the last of them. */
export function latestWords(messages: readonly Part[][]): Part[] {
  return arePieces(messages) ? joinTexts(messages.flat()) : (messages.at(-1) ?? []);
}
