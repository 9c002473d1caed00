import { Controller, Param, Post, Req, Res } from '@nestjs/common';
import { ApiBody, ApiTags } from '@nestjs/swagger';
import type { Request, Response } from 'express';
import { A2A_VERSION } from '#protocol';
import { type AddressCall, jsonRpcWording, Operations, readRpcRequest, Responder, rpcError } from '../../a2a/index.js';
import { Access, MEMBER_ROLES, type MemberCaller, Who } from '../../access/index.js';
import { AgentsService } from '../../agents/index.js';
import { Authenticator } from '../../auth/index.js';
import { DomainError, Shutdown } from '../../common/index.js';
import { clientNetwork, Json, OneOf, Returns, sendJson, Text } from '../../http/index.js';

class RpcEnvelope {
  @OneOf(['2.0']) jsonrpc!: string;
  @Text() id!: string;
}

class RpcCall extends RpcEnvelope {
  @Text({ description: 'Such as SendMessage or GetTask.' }) method!: string;
  @Json() params!: object;
}

class RpcAnswer extends RpcEnvelope {
  @Json({ optional: true }) result?: object;
  @Json({ optional: true }) error?: object;
}

/** A session is no credential at an agent's address, so the console writes to its team's agents through here. */
@ApiTags("An agent's tasks")
@Controller('api/v1/agents/:handle/call')
@Access(MEMBER_ROLES)
export class TestCallController {
  constructor(
    private readonly agents: AgentsService,
    private readonly operations: Operations,
    private readonly responder: Responder,
    private readonly authenticator: Authenticator,
    private readonly shutdown: Shutdown,
  ) {}

  @Post()
  @ApiBody({ type: RpcCall })
  @Returns(200, 'Make an A2A call to an agent of your workspace. It answers as the address would', RpcAnswer)
  async call(
    @Who() caller: MemberCaller,
    @Param('handle') handle: string,
    @Req() request: Request,
    @Res() response: Response,
  ): Promise<void> {
    const call: AddressCall = {
      agent: await this.agents.visibleTo(caller, handle),
      caller,
      version: A2A_VERSION,
      network: () => clientNetwork(request),
      abort: () => this.shutdown.signalFor(response),
      confirmAccess: () => this.authenticator.identify(request),
    };
    const { id, method, params } = readRpcRequest(request.body);
    try {
      await this.responder.respond(response, jsonRpcWording(id), await this.operations.perform(method, call, params));
    } catch (error) {
      if (!(error instanceof DomainError) || response.headersSent) throw error;
      const { status, body } = rpcError(error, id);
      sendJson(response, status, body);
    }
  }
}
