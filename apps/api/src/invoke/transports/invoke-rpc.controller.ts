import { Controller, Post, Req, Res } from '@nestjs/common';
import { ApiExcludeController } from '@nestjs/swagger';
import type { Request, Response } from 'express';
import type { Message, TaskList } from '#protocol';
import {
  isPushOperation,
  jsonRpcWording,
  methodNotFound,
  type Perform,
  performIn03,
  readRpcRequest,
  Responder,
  rpcVersion,
} from '../../a2a/index.js';
import { Access } from '../../access/index.js';
import { invalidField, Shutdown } from '../../common/index.js';
import { pushNotSupported } from '../../push/index.js';
import { taskNotFound, unsupportedOperation, WireObject } from '../../tasks/index.js';
import { InvokeService } from '../calls/invoke.service.js';
import { type Grant, KeyAccess, type PresentedKey } from '../key-access.js';
import { readInvokeMessage } from './invoke-message.js';

const NO_PUSH = 'An invoke is answered directly, with no push notification.';

/** Invoke shows no task, so every method but `SendMessage` has a fixed answer. */
function answerWithoutTasks(method: string, params: WireObject): TaskList {
  switch (method) {
    case 'ListTasks':
      return { tasks: [], nextPageToken: '', pageSize: params.integer('pageSize', 1, 100) ?? 50, totalSize: 0 };
    case 'GetTask':
    case 'CancelTask':
      throw taskNotFound();
    case 'SendStreamingMessage':
    case 'SubscribeToTask':
      throw unsupportedOperation('An invoke does not stream. Use SendMessage.');
    case 'GetExtendedAgentCard':
      throw unsupportedOperation('There is no extended card.');
    default:
      throw isPushOperation(method) ? pushNotSupported(NO_PUSH) : methodNotFound();
  }
}

@ApiExcludeController()
@Controller('a2a/v1')
@Access('own-check')
export class InvokeRpcController {
  constructor(
    private readonly access: KeyAccess,
    private readonly invokes: InvokeService,
    private readonly responder: Responder,
    private readonly shutdown: Shutdown,
  ) {}

  @Post(['', 'agents/:agent'])
  async call(@Req() request: Request<{ agent?: string }>, @Res() response: Response): Promise<void> {
    const key = await this.access.admit(request.get('x-api-key'));
    const { id, method, params: given } = readRpcRequest(request.body);
    const perform: Perform = async (operation, fields) => {
      const params = new WireObject(fields);
      const grant = await this.grantFor(key, request.params.agent, params);
      const isSend = operation === 'SendMessage';
      return { value: isSend ? await this.send(grant, params, response) : answerWithoutTasks(operation, params) };
    };
    const in03 = rpcVersion(request, method) === '0.3';
    const answer = await (in03 ? performIn03(perform, method, given) : perform(method, given));
    await this.responder.respond(response, jsonRpcWording(id), answer);
  }

  private async send(grant: Grant | undefined, params: WireObject, response: Response): Promise<{ message: Message }> {
    if (!grant) throw invalidField('metadata.agentId', 'or tenant must name the agent, by its ID or handle');
    const message = readInvokeMessage(params);
    if (params.child('configuration')?.child('taskPushNotificationConfig')) throw pushNotSupported(NO_PUSH);
    const { id, contextId, text } = await this.invokes.invoke(
      grant,
      message,
      this.shutdown.signalFor(response),
      response.req.get('traceparent'),
    );
    return { message: { messageId: id, contextId, role: 'ROLE_AGENT', parts: [{ text }] } };
  }

  /** Undefined if the request names no agent. Wherever it names one, it must be the same. */
  private async grantFor(
    key: PresentedKey,
    inPath: string | undefined,
    params: WireObject,
  ): Promise<Grant | undefined> {
    const names = {
      path: inPath,
      'metadata.agentId': params.child('metadata')?.id('agentId'),
      tenant: params.id('tenant'),
    };
    let first: Grant | undefined;
    for (const [field, name] of Object.entries(names)) {
      if (name === undefined) continue;
      const grant = await this.access.grant(key, name);
      first ??= grant;
      if (grant.agent.id !== first.agent.id)
        throw invalidField(field, `names another agent than @${first.agent.handle}`);
    }
    return first;
  }
}
