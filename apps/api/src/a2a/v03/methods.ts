import { isObject, type JsonObject, type Message, type Task } from '#protocol';
import { DomainError, invalidField } from '../../common/index.js';
import type { PushConfigView } from '../../push/index.js';
import type { OperationResult } from '../operations.js';
import { eventsIn03, type Start } from './events.js';
import { pushConfigFrom03, refusalIn03, sendFrom03 } from './requests.js';
import { messageIn03, pushConfigIn03, taskIn03 } from './results.js';

/** A 0.3 call as an operation with its parameters, and how to word that operation's result. */
type Translation = [operation: string, params: JsonObject, resultIn03: (result: never) => unknown];

type SendResult = { task: Task } | { message: Message };
type Configs = { configs: PushConfigView[] };

const sendResultIn03 = (result: SendResult) => ('task' in result ? taskIn03(result.task) : messageIn03(result.message));

function firstConfigIn03({ configs: [first] }: Configs): object {
  if (!first) throw new DomainError('not-found', 'TASK_NOT_FOUND', 'The task has no push config.');
  return pushConfigIn03(first);
}

function translationOf(method: string, params: JsonObject): Translation {
  const config = { taskId: params.id, id: params.pushNotificationConfigId };
  switch (method) {
    case 'message/send':
      return ['SendMessage', sendFrom03(params), sendResultIn03];
    case 'message/stream':
      return ['SendStreamingMessage', sendFrom03(params), sendResultIn03];
    case 'tasks/get':
      return ['GetTask', params, taskIn03];
    case 'tasks/cancel':
      return ['CancelTask', params, taskIn03];
    case 'tasks/resubscribe':
      return ['SubscribeToTask', params, taskIn03];
    case 'tasks/pushNotificationConfig/set': {
      const given = isObject(params.pushNotificationConfig) ? pushConfigFrom03(params.pushNotificationConfig) : {};
      // As in the official servers, one without an ID has its task's, and so replaces the last such.
      return [
        'CreateTaskPushNotificationConfig',
        { ...given, id: given.id ?? params.taskId, taskId: params.taskId },
        pushConfigIn03,
      ];
    }
    case 'tasks/pushNotificationConfig/get':
      return config.id == null
        ? ['ListTaskPushNotificationConfigs', config, firstConfigIn03]
        : ['GetTaskPushNotificationConfig', config, pushConfigIn03];
    case 'tasks/pushNotificationConfig/list':
      return ['ListTaskPushNotificationConfigs', config, ({ configs }: Configs) => configs.map(pushConfigIn03)];
    case 'tasks/pushNotificationConfig/delete':
      if (config.id == null) throw invalidField('pushNotificationConfigId', 'is required');
      return ['DeleteTaskPushNotificationConfig', config, () => null];
    case 'agent/getAuthenticatedExtendedCard':
      return ['GetExtendedAgentCard', params, () => null];
    default:
      // No operation's name, so that it is refused where an unknown 1.0 method is.
      return ['', params, () => null];
  }
}

export type Perform = (operation: string, params: unknown) => Promise<OperationResult>;

export type ResultIn03 = { value: unknown } | { later: Promise<unknown> } | { events: AsyncIterable<object[]> };

function readerOf(perform: Perform, id: string): () => Promise<Task> {
  return async () => ((await perform('GetTask', { id, historyLength: 0 })) as { value: Task }).value;
}

function startOf(operation: string, given: unknown): Start {
  if (operation === 'SubscribeToTask') return 'task';
  return isObject(given) && isObject(given.configuration) ? 'status' : 'held';
}

/** Runs a 0.3 method as the operation that it stands for, so that no rule can differ between the versions. */
export async function performIn03(perform: Perform, method: string, given: unknown): Promise<ResultIn03> {
  const [operation, params, resultIn03] = translationOf(method, isObject(given) ? given : {});
  const result = await perform(operation, isObject(given) ? params : given).catch(refusalIn03);
  const translate = (value: object) => resultIn03(value as never);
  if ('value' in result) return { value: translate(result.value) };
  if ('later' in result) return { later: result.later.then(translate) };
  const read = readerOf(perform, result.stream.task.id);
  return { events: eventsIn03(result.stream, read, startOf(operation, given)) };
}
