import { Controller, Post, Req, Res } from '@nestjs/common';
import { ApiExcludeController } from '@nestjs/swagger';
import type { Request, Response } from 'express';
import { Access } from '../../access/index.js';
import { Operations } from '../operations.js';
import { type Perform, performIn03 } from '../v03/methods.js';
import { AddressCalls } from './address-calls.js';
import { jsonRpcWording, readRpcRequest } from './json-rpc.js';
import { Responder } from './responder.js';
import { rpcVersion } from './version.js';

@ApiExcludeController()
@Controller('a')
@Access('own-check')
export class JsonRpcController {
  constructor(
    private readonly calls: AddressCalls,
    private readonly operations: Operations,
    private readonly responder: Responder,
  ) {}

  @Post(':handle')
  async call(@Req() request: Request<{ handle: string }>, @Res() response: Response): Promise<void> {
    const call = await this.calls.open(request.params.handle, request, response);
    const { id, method, params } = readRpcRequest(request.body);
    call.version = rpcVersion(request, method);
    const perform: Perform = (operation, given) => this.operations.perform(operation, call, given);
    const answer = await (call.version === '0.3' ? performIn03(perform, method, params) : perform(method, params));
    await this.responder.respond(response, jsonRpcWording(id), answer);
  }
}
