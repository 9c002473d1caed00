import { Injectable } from '@nestjs/common';
import { LIMITS } from '#protocol';
import { DomainError } from '../../common/index.js';
import { CURSOR_SHAPES, decodeCursor, toPage } from '../../http/index.js';
import { PushConfigsRepository, type PushConfigView, pushConfigView, pushRefusal } from '../../push/index.js';
import { taskNotFound, TasksService, type WireObject } from '../../tasks/index.js';
import { type AddressCall, keyOf } from '../address-call.js';
import { PushConfigReader, pushingCaller } from './push-config-reader.js';

/** The four push config operations. */
@Injectable()
export class PushConfigsService {
  constructor(
    private readonly configs: PushConfigsRepository,
    private readonly reader: PushConfigReader,
    private readonly tasks: TasksService,
  ) {}

  async create(call: AddressCall, params: WireObject): Promise<PushConfigView> {
    const taskId = await this.callersTask(call, params);
    const config = this.reader.read(call, params);
    const refusal = await this.configs.create(taskId, config);
    if (refusal) throw refusal === 'task-not-found' ? taskNotFound() : pushRefusal(refusal);
    return pushConfigView(taskId, config);
  }

  async get(call: AddressCall, params: WireObject): Promise<PushConfigView> {
    const taskId = await this.callersTask(call, params);
    const id = params.requiredId('id');
    const config = (await this.configs.ofTask(taskId)).find((candidate) => candidate.id === id);
    // The specification has one error for a missing task and a missing config.
    if (!config) throw new DomainError('not-found', 'TASK_NOT_FOUND', 'The task has no push config with that ID.');
    return pushConfigView(taskId, config);
  }

  async list(call: AddressCall, params: WireObject): Promise<{ configs: PushConfigView[]; nextPageToken: string }> {
    const taskId = await this.callersTask(call, params);
    const pageSize = params.integer('pageSize', 0) ?? 0;
    const afterId = decodeCursor(params.string('pageToken'), CURSOR_SHAPES.text, 'pageToken');
    const rows = await this.configs.ofTask(taskId, afterId);
    const page = toPage(rows, pageSize === 0 ? LIMITS.pushConfigs : pageSize, (config) => config.id);
    return { configs: page.items.map((row) => pushConfigView(taskId, row)), nextPageToken: page.nextCursor ?? '' };
  }

  async delete(call: AddressCall, params: WireObject): Promise<object> {
    const taskId = await this.callersTask(call, params);
    await this.configs.delete(taskId, params.requiredId('id'));
    return {};
  }

  private async callersTask(call: AddressCall, params: WireObject): Promise<string> {
    pushingCaller(call);
    const key = keyOf(call, params.requiredId('taskId'));
    return (await this.tasks.get(key, { historyLength: 0, withoutArtifacts: true })).id;
  }
}
