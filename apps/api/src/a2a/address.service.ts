import { Injectable } from '@nestjs/common';
import { type Task, TASK_STATES, type TaskList } from '#protocol';
import { AcceptService, EndingService, ReadAnswers, SendService, type Sent } from '../inbox/index.js';
import { readCallerMessage, type TaskShape, TasksService, type WireObject } from '../tasks/index.js';
import { type AddressCall, keyOf, originOf } from './address-call.js';
import { AnswerWaits, type WaitWish } from './answer-waits.js';
import { PushConfigReader } from './push/push-config-reader.js';

const DEFAULT_PAGE_SIZE = 50;
const MAX_PAGE_SIZE = 100;

function shapeOf(params: WireObject | undefined): TaskShape {
  return { historyLength: params?.integer('historyLength', 0) };
}

/** The operations on messages and tasks at an agent's address. */
@Injectable()
export class AddressService {
  constructor(
    private readonly inbox: AcceptService,
    private readonly sends: SendService,
    private readonly endings: EndingService,
    private readonly tasks: TasksService,
    private readonly waits: AnswerWaits,
    private readonly readAnswers: ReadAnswers,
    private readonly pushConfigs: PushConfigReader,
  ) {}

  /** What a send asks for, streamed or not. Refuses a caller who may not write before it reads anything. */
  readSend(call: AddressCall, params: WireObject): WaitWish & { sent: Sent } {
    const { agent, caller } = call;
    this.inbox.assertMayWrite(agent, caller);
    const message = readCallerMessage(params);
    const configuration = params.child('configuration');
    const attached = configuration?.child('taskPushNotificationConfig');
    const push = attached && this.pushConfigs.readAttached(call, attached);
    return {
      sent: { agent, origin: originOf(call), message, push },
      shape: shapeOf(configuration),
      asks: configuration && (configuration.boolean('returnImmediately') ? 'return' : 'wait'),
      attachesPush: push !== undefined,
    };
  }

  /** Resolves once the message is stored. A wait for its answer comes `later`. */
  async sendMessage(
    call: AddressCall,
    params: WireObject,
  ): Promise<{ value: { task: Task } } | { later: Promise<{ task: Task }> }> {
    const { sent, ...wish } = this.readSend(call, params);
    const stored = await this.sends.send(sent, wish.shape);
    const waiting = this.waits.after(call, stored, wish);
    return waiting ? { later: waiting.then((task) => ({ task })) } : { value: { task: stored.task } };
  }

  async getTask(call: AddressCall, params: WireObject): Promise<Task> {
    const key = keyOf(call, params.requiredId('id'));
    return this.readAnswers.shown(call.caller, await this.tasks.snapshot(key, shapeOf(params)));
  }

  async cancelTask(call: AddressCall, params: WireObject): Promise<Task> {
    const key = keyOf(call, params.requiredId('id'));
    await this.endings.cancel(key);
    return this.tasks.get(key);
  }

  async listTasks({ agent, caller }: AddressCall, params: WireObject): Promise<TaskList> {
    const filter = {
      contextId: params.id('contextId'),
      state: params.enum('status', TASK_STATES),
      changedSince: params.timestamp('statusTimestampAfter'),
    };
    const pageSize = params.integer('pageSize', 1, MAX_PAGE_SIZE) ?? DEFAULT_PAGE_SIZE;
    const paging = { pageSize, pageToken: params.string('pageToken') };
    const shape = { ...shapeOf(params), withoutArtifacts: !params.boolean('includeArtifacts') };
    if (!caller) return { tasks: [], nextPageToken: '', pageSize, totalSize: 0 };
    return this.tasks.list({ ...filter, agentId: agent.id, callerId: caller.id }, paging, shape);
  }
}
