import { Controller, Delete, Get, Post, Res } from '@nestjs/common';
import { ApiExcludeController } from '@nestjs/swagger';
import type { Response } from 'express';
import { Access } from '../../access/index.js';
import { Operations } from '../operations.js';
import { AddressCalls } from './address-calls.js';
import { httpJsonWording, paramsOf } from './http-json.js';
import { Responder } from './responder.js';
import { assertCurrentVersion } from './version.js';

/** The specification's routes. A path's parameters are named as the operation's fields are. */
@ApiExcludeController()
@Controller('a/:handle')
@Access('own-check')
export class HttpJsonController {
  constructor(
    private readonly calls: AddressCalls,
    private readonly operations: Operations,
    private readonly responder: Responder,
  ) {}

  @Post('message\\:send')
  sendMessage(@Res() response: Response): Promise<void> {
    return this.perform('SendMessage', response);
  }

  @Post('message\\:stream')
  sendStreamingMessage(@Res() response: Response): Promise<void> {
    return this.perform('SendStreamingMessage', response);
  }

  @Get('tasks')
  listTasks(@Res() response: Response): Promise<void> {
    return this.perform('ListTasks', response);
  }

  @Post('tasks/:id\\:cancel')
  cancelTask(@Res() response: Response): Promise<void> {
    return this.perform('CancelTask', response);
  }

  @Post('tasks/:id\\:subscribe')
  subscribeToTask(@Res() response: Response): Promise<void> {
    return this.perform('SubscribeToTask', response);
  }

  /** The specification's text says POST, and its proto file GET. */
  @Get('tasks/:id\\:subscribe')
  subscribeByGet(@Res() response: Response): Promise<void> {
    return this.perform('SubscribeToTask', response);
  }

  @Get('tasks/:id')
  getTask(@Res() response: Response): Promise<void> {
    return this.perform('GetTask', response);
  }

  @Post('tasks/:taskId/pushNotificationConfigs')
  createPushConfig(@Res() response: Response): Promise<void> {
    return this.perform('CreateTaskPushNotificationConfig', response);
  }

  @Get('tasks/:taskId/pushNotificationConfigs')
  listPushConfigs(@Res() response: Response): Promise<void> {
    return this.perform('ListTaskPushNotificationConfigs', response);
  }

  @Get('tasks/:taskId/pushNotificationConfigs/:id')
  getPushConfig(@Res() response: Response): Promise<void> {
    return this.perform('GetTaskPushNotificationConfig', response);
  }

  @Delete('tasks/:taskId/pushNotificationConfigs/:id')
  deletePushConfig(@Res() response: Response): Promise<void> {
    return this.perform('DeleteTaskPushNotificationConfig', response);
  }

  @Get('extendedAgentCard')
  getExtendedAgentCard(@Res() response: Response): Promise<void> {
    return this.perform('GetExtendedAgentCard', response);
  }

  private async perform(operation: string, response: Response): Promise<void> {
    const request = response.req;
    const call = await this.calls.open(String(request.params.handle), request, response);
    assertCurrentVersion(request);
    const result = await this.operations.perform(operation, call, paramsOf(request));
    await this.responder.respond(response, httpJsonWording(request), result);
  }
}
