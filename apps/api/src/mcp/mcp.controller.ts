import { Controller, Delete, Get, Post, Req, Res } from '@nestjs/common';
import { ApiExcludeController } from '@nestjs/swagger';
import type { Request, Response } from 'express';
import { Access, type AgentCaller, AGENTS, Who } from '../access/index.js';
import { forbidden, Log } from '../common/index.js';
import { Settings } from '../config/index.js';
import { DirectoryService } from '../directory/index.js';
import { sendJson } from '../http/index.js';
import { Exchanges } from './exchange.js';
import { McpFiles } from './files.service.js';
import { ReceivingService } from './receiving.service.js';
import { SendingService } from './sending.service.js';

@ApiExcludeController()
@Controller('mcp')
@Access(AGENTS)
export class McpController {
  constructor(
    private readonly exchanges: Exchanges,
    private readonly receiving: ReceivingService,
    private readonly sending: SendingService,
    private readonly directory: DirectoryService,
    private readonly files: McpFiles,
    private readonly settings: Settings,
    private readonly log: Log,
  ) {}

  @Post()
  async call(@Who() agent: AgentCaller, @Req() request: Request, @Res() response: Response): Promise<void> {
    const { origin } = request.headers;
    if (origin !== undefined && origin !== new URL(this.settings.publicUrl).origin)
      throw forbidden("Another site's page cannot call this server.");
    const exchange = await this.exchanges.open(agent, request, response);
    // The SDK takes a quarter of a second to load, which a server that never speaks MCP should not pay.
    const { serveExchange } = await import('./serve-exchange.js');
    await serveExchange(
      exchange,
      { receiving: this.receiving, sending: this.sending, directory: this.directory, files: this.files, log: this.log },
      request,
      response,
    );
  }

  @Get()
  openStream(@Res() response: Response): void {
    postOnly(response);
  }

  @Delete()
  endSession(@Res() response: Response): void {
    postOnly(response);
  }
}

/** By 405, a client learns that there is no standing stream and no session to end. */
function postOnly(response: Response): void {
  const error = { code: -32000, message: 'This endpoint takes POST only.' };
  sendJson(response.setHeader('Allow', 'POST'), 405, { jsonrpc: '2.0', id: null, error });
}
