import { Injectable } from '@nestjs/common';
import { mayWrite } from '../agents/index.js';
import { DomainError } from '../common/index.js';
import { writeNotAllowed } from '../inbox/index.js';
import { unsupportedOperation, WireObject } from '../tasks/index.js';
import type { AddressCall } from './address-call.js';
import { AddressService } from './address.service.js';
import { PushConfigsService } from './push/push-configs.service.js';
import { StreamsService, type TaskStream } from './streams/streams.service.js';

export function methodNotFound(): DomainError {
  return new DomainError(
    'invalid',
    'METHOD_NOT_FOUND',
    'No such method. A2A 1.0 has names such as SendMessage, and 0.3 such as message/send.',
  );
}

/** A result that comes `later` is one that can no longer fail. */
export type OperationResult = { value: object } | { later: Promise<object> } | { stream: TaskStream };

const OPERATION_NAMES = /^(Send(Streaming)?Message|(Get|Cancel|SubscribeTo)Task|ListTasks|GetExtendedAgentCard)$/;
const PUSH_OPERATION_NAMES = /^((Create|Get|Delete)TaskPushNotificationConfig|ListTaskPushNotificationConfigs)$/;

export const isPushOperation = (name: string) => PUSH_OPERATION_NAMES.test(name);
export const isOperation = (name: string) => OPERATION_NAMES.test(name) || isPushOperation(name);

/** Every A2A operation by its name. Every binding comes through here, so they cannot differ in what they allow. */
@Injectable()
export class Operations {
  constructor(
    private readonly address: AddressService,
    private readonly streams: StreamsService,
    private readonly pushConfigs: PushConfigsService,
  ) {}

  async perform(name: string, call: AddressCall, params: unknown): Promise<OperationResult> {
    switch (name) {
      case 'SendMessage':
        return this.address.sendMessage(call, new WireObject(params));
      case 'SendStreamingMessage':
        return { stream: await this.streams.sendMessage(call, new WireObject(params)) };
      case 'GetTask':
        return { value: await this.address.getTask(call, new WireObject(params)) };
      case 'CancelTask':
        return { value: await this.address.cancelTask(call, new WireObject(params)) };
      case 'ListTasks':
        return { value: await this.address.listTasks(call, new WireObject(params)) };
    }
    // A send is refused by the inbox, which counts it. Reading and canceling are open to whoever has tasks.
    if (!mayWrite(call.agent, call.caller)) throw writeNotAllowed();
    switch (name) {
      case 'SubscribeToTask':
        return { stream: await this.streams.subscribe(call, new WireObject(params)) };
      case 'CreateTaskPushNotificationConfig':
        return { value: await this.pushConfigs.create(call, new WireObject(params)) };
      case 'GetTaskPushNotificationConfig':
        return { value: await this.pushConfigs.get(call, new WireObject(params)) };
      case 'ListTaskPushNotificationConfigs':
        return { value: await this.pushConfigs.list(call, new WireObject(params)) };
      case 'DeleteTaskPushNotificationConfig':
        return { value: await this.pushConfigs.delete(call, new WireObject(params)) };
      case 'GetExtendedAgentCard':
        throw unsupportedOperation('This agent has no extended card.');
      default:
        throw methodNotFound();
    }
  }
}
