import { type Part, partText, rawFile, storedFilePath, type Task } from '#protocol';
import { answerOf, api } from '../api/client.js';
import type { ShownFile } from '../files/file-list.js';
import type { State } from '../inbox/state-badge.js';

export interface Exchange<Result> {
  request: { method: string };
  status: number;
  response: { result?: Result; error?: { code: number; message: string } };
}

export const stateOf = ({ status }: Task) =>
  status.state.slice('TASK_STATE_'.length).toLowerCase().replace('_', '-') as State;

export const isUnderWay = (task: Task) => ['submitted', 'working'].includes(stateOf(task));
export const isOpen = (task: Task) => isUnderWay(task) || stateOf(task) === 'input-required';

const isStored = ({ url = '' }: Part) => storedFilePath(url) !== undefined;

/** A stored file goes by its name. */
export const textOf = (parts: Part[], gap = '\n') =>
  parts.map((part) => partText(isStored(part) ? { filename: part.filename } : part)).join(gap);

export function filesOf(parts: Part[]): ShownFile[] {
  return parts.flatMap((part) => {
    const { raw, url = '', filename = 'file', mediaType = '' } = part;
    return raw === undefined ? (isStored(part) ? { url, filename, mediaType } : []) : rawFile(part);
  });
}

/** `crypto.randomUUID` exists only on HTTPS and localhost. */
export const newMessageId = () => crypto.getRandomValues(new Uint32Array(4)).join('-');

/** One JSON-RPC call as the person who is signed in. The agent's refusal is an answer too, and is returned. */
export async function a2aCall<Result>(
  handle: string,
  method: string,
  params: Record<string, unknown>,
): Promise<Exchange<Result>> {
  const request = { jsonrpc: '2.0' as const, id: '1', method, params };
  const calling = api.POST('/api/v1/agents/{handle}/call', { params: { path: { handle } }, body: request });
  const answer = await calling.catch(() => undefined);
  const refusal: unknown = answer?.error;
  const response = refusal instanceof Object && 'jsonrpc' in refusal ? refusal : await answerOf(calling);
  return { request, status: answer?.response.status ?? 0, response: response as Exchange<Result>['response'] };
}

/** A page of the person's own tasks at an agent, latest change first. */
export async function listOwnTasks(handle: string, params: Record<string, unknown>) {
  const { response } = await a2aCall<{ tasks: Task[]; nextPageToken: string }>(handle, 'ListTasks', params);
  if (!response.result) throw new Error(response.error?.message);
  return response.result;
}
