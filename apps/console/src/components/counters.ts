import { allOf, answerOf, api, type Schemas } from '../api/client.js';
import { readCredentials, readTokens } from './credential-lists.js';
import { count, counted } from './numbers.js';

/** What the server counts up to. */
const TASK_COUNT_CAP = 10_000;

const listed = (parts: string[]) => new Intl.ListFormat('en-GB').format(parts);

const taskCount = (value: number, noun: string) =>
  value >= TASK_COUNT_CAP ? `${count(value)} or more ${noun}s` : counted(value, noun);

function erased({ openTasks, tasks, tokens }: Schemas['AgentContents'], others: string[] = []): string {
  const parts = [...others, taskCount(tasks, 'task'), counted(tokens, 'token')];
  return `This fails ${taskCount(openTasks, 'open task')}, and erases ${listed(parts)}.`;
}

export async function countAgent(handle: string): Promise<string> {
  const contents = await answerOf(api.GET('/api/v1/agents/{handle}/contents', { params: { path: { handle } } }));
  return erased(contents) + (contents.keys > 0 ? ` It is taken off ${counted(contents.keys, 'API key')}.` : '');
}

export async function countWorkspace(slug: string): Promise<string> {
  const contents = await answerOf(api.GET('/api/v1/workspaces/{slug}/contents', { params: { path: { slug } } }));
  const { agents, members, guests, keys } = contents;
  const others = [
    counted(agents, 'agent'),
    counted(members, 'member'),
    counted(guests, 'guest'),
    counted(keys, 'API key'),
  ];
  return erased(contents, others);
}

export async function countMemory(id: string): Promise<string> {
  const { rememberedCalls } = await answerOf(api.GET('/api/v1/api-keys/{id}/contents', { params: { path: { id } } }));
  return rememberedCalls > 0 ? `This erases ${counted(rememberedCalls, 'remembered call')}.` : 'Nothing is remembered.';
}

/** What is cleared away with a sender. */
export function leftovers({ count, failed }: Schemas['LeftoversView']): string {
  const cleared = [
    count > 0 && `${counted(count, 'open task')} will be rejected`,
    failed > 0 && `${counted(failed, 'failed item')} will be dismissed`,
  ].filter(Boolean);
  return cleared.length > 0 ? `${cleared.join(', and ')}, for good.` : 'Nothing of theirs is waiting.';
}

export async function countGuest(slug: string, handle: string): Promise<string> {
  const [waiting, tokens, agents] = await Promise.all([
    answerOf(api.GET('/api/v1/guests/{handle}/waiting', { params: { path: { handle } } })),
    readTokens('guest', handle),
    allOf((query) => api.GET('/api/v1/workspaces/{slug}/agents', { params: { path: { slug }, query } })),
  ]);
  const links = tokens.filter((token) => token.agent).length;
  const lists = agents.filter(({ allowedHandles }) => allowedHandles.includes(handle)).length;
  return `This ends ${counted(tokens.length - links, 'token')} and ${counted(links, 'link')}. It is listed by ${counted(lists, 'agent')} here. ${leftovers(waiting)}`;
}

/** For a person who stops being an operator or replaces their password. `ownEnd` says whether their own tokens go too. */
export async function countTokensOf(memberId: string, ownEnd: boolean): Promise<string> {
  const [own, made] = await Promise.all([readTokens('member', memberId), readCredentials({ createdBy: memberId })]);
  const forAgents = made.filter(({ kind }) => kind === 'agent').length;
  if (forAgents + (ownEnd ? own.length : 0) === 0) return 'This ends no tokens.';
  const parts = [...(ownEnd ? [counted(own.length, 'personal token')] : []), counted(forAgents, 'agent token')];
  return `This ends ${listed(parts)}.`;
}
