import { randomUUID } from 'node:crypto';
import { Controller, Param, Post, Req, Res } from '@nestjs/common';
import { ApiBody, ApiHeader, ApiTags } from '@nestjs/swagger';
import type { Request, Response } from 'express';
import { LIMITS } from '#protocol';
import { Access } from '../../access/index.js';
import { invalidField, Shutdown } from '../../common/index.js';
import { Returns, ValidationPipe } from '../../http/index.js';
import { InvokeService } from '../calls/invoke.service.js';
import { KeyAccess } from '../key-access.js';
import { CompletionBody, CompletionView, partsOf } from './completion.dto.js';

function messageIdOf(request: Request): string {
  const given = request.get('idempotency-key');
  if (given === undefined) return randomUUID();
  // Node reads a header's bytes as Latin-1, and the same ID sent over A2A must match.
  const id = Buffer.from(given, 'latin1').toString();
  if (id === '' || id.length > LIMITS.idCharacters) {
    throw invalidField('Idempotency-Key', `must be 1 to ${LIMITS.idCharacters} characters`);
  }
  return id;
}

@ApiTags('Invoke')
@Controller('v1/agents')
@Access('own-check')
export class CompletionController {
  private readonly validation = new ValidationPipe();

  constructor(
    private readonly access: KeyAccess,
    private readonly invokes: InvokeService,
    private readonly shutdown: Shutdown,
  ) {}

  @Post(':agent/complete')
  @ApiHeader({ name: 'X-API-Key', required: true })
  @ApiHeader({ name: 'Idempotency-Key', required: false, description: 'Makes a retry free for 24 hours.' })
  @ApiBody({ type: CompletionBody })
  @Returns(200, 'Get one answer from an agent, by its ID or handle', CompletionView)
  async complete(
    @Param('agent') name: string,
    @Req() request: Request,
    @Res({ passthrough: true }) response: Response,
  ): Promise<CompletionView> {
    const grant = await this.access.grant(await this.access.admit(request.get('x-api-key')), name);
    // Not as a parameter, which would be read before the key.
    const body = this.validation.transform(request.body, { type: 'body', metatype: CompletionBody }) as CompletionBody;
    const { id, text, usage } = await this.invokes.invoke(
      grant,
      { messageId: messageIdOf(request), contextId: body.contextId, role: 'ROLE_USER', parts: partsOf(body) },
      this.shutdown.signalFor(response),
      request.get('traceparent'),
    );
    return {
      data: {
        agentId: grant.agent.id,
        handle: grant.agent.handle,
        invocationId: id,
        text,
        finishReason: 'stop',
        usage: usage && { ...usage, totalTokens: usage.inputTokens + usage.outputTokens },
      },
    };
  }
}
