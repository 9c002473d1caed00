import { isDeepStrictEqual } from 'node:util';
import {
  ANSWER_ARTIFACT_ID,
  type Artifact,
  artifactsSayItAll,
  isObject,
  type Message,
  type Part,
  partsText,
  plainTextOf,
  type Task,
  type TaskStatus,
} from '#protocol';
import { stateName } from '../../common/index.js';
import type { PushConfigView } from '../../push/index.js';

/** Stored objects in the form of 0.3. */

/** Data in 0.3 is an object. The official SDKs wrap any other value as `{value}`, with this mark in the metadata. */
export const WRAPPED_DATA = 'data_part_compat';

function partIn03({ text, data, raw, url, filename, mediaType, metadata }: Part): object {
  if (text !== undefined) return { kind: 'text', text, metadata };
  if (isObject(data)) return { kind: 'data', data, metadata };
  if (data !== undefined)
    return { kind: 'data', data: { value: data }, metadata: { ...metadata, [WRAPPED_DATA]: true } };
  return { kind: 'file', file: { bytes: raw, uri: url, name: filename, mimeType: mediaType }, metadata };
}

export function messageIn03(message: Message): object {
  const role = message.role === 'ROLE_USER' ? 'user' : 'agent';
  return { kind: 'message', ...message, role, parts: message.parts.map(partIn03) };
}

/** Chunks become one part, since clients join parts in ways of their own. */
export function artifactIn03(artifact: Artifact): object {
  const text = plainTextOf(artifact);
  return { ...artifact, parts: (text === undefined ? artifact.parts : [{ text }]).map(partIn03) };
}

/** A completed task's message is left to `artifactsOf`: clients that read both would show it twice. */
export function statusIn03({ state, message, timestamp }: TaskStatus): object {
  const shown = state === 'TASK_STATE_COMPLETED' ? undefined : message;
  return { state: stateName(state), message: shown && messageIn03(shown), timestamp };
}

/** With the answer among them once the task is completed, and never before: clients take any artifact for the answer. */
export function artifactsOf({
  status: { state, message },
  artifacts = [],
}: Pick<Task, 'status' | 'artifacts'>): Artifact[] {
  if (state !== 'TASK_STATE_COMPLETED') return artifacts.filter(({ artifactId }) => artifactId !== ANSWER_ARTIFACT_ID);
  if (!message) return artifacts;
  const said = plainTextOf(message);
  const saysTheSame = (artifact: Artifact) =>
    isDeepStrictEqual(artifact.parts, message.parts) || (said !== undefined && plainTextOf(artifact) === said);
  // A message's text parts are lines, where an artifact's are chunks.
  const lines = said === undefined ? message.parts : [{ text: partsText(message.parts) }];
  if (said === '' || artifacts.some(saysTheSame) || artifactsSayItAll(message.parts, artifacts))
    return artifacts.map((one) => (isDeepStrictEqual(one.parts, message.parts) ? { ...one, parts: lines } : one));
  const isTaken = artifacts.some(({ artifactId }) => artifactId === ANSWER_ARTIFACT_ID);
  return [...artifacts, { artifactId: isTaken ? message.messageId : ANSWER_ARTIFACT_ID, name: 'answer', parts: lines }];
}

export function taskIn03(task: Task): object {
  const artifacts = artifactsOf(task);
  return {
    kind: 'task',
    ...task,
    status: statusIn03(task.status),
    artifacts: artifacts.length > 0 ? artifacts.map(artifactIn03) : undefined,
    history: task.history?.map(messageIn03),
  };
}

export function pushConfigIn03({ taskId, authentication, ...config }: PushConfigView): object {
  return {
    taskId,
    pushNotificationConfig: { ...config, authentication: authentication && { schemes: [authentication.scheme] } },
  };
}
