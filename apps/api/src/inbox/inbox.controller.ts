import { Body, Controller, Get, Headers, Param, Post, Query, Req, Res } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { Request, Response } from 'express';
import { LEASE_TOKEN_HEADER } from '#protocol';
import { Access, type AgentCaller, AGENTS, Who } from '../access/index.js';
import { Authenticator } from '../auth/index.js';
import { invalidField, Shutdown, withoutCredentials } from '../common/index.js';
import { TakesFile, UploadQuery, Uploads, type UploadView } from '../files/index.js';
import { ErrorFilter, type Page, PageQuery, Returns, ReturnsPage } from '../http/index.js';
import { Rests } from './health/rests.js';
import {
  AckBody,
  AskPersonBody,
  FailBody,
  LeaseBody,
  LeaseView,
  ProgressBody,
  progressOf,
  ReceiptView,
  ReleaseBody,
  RenewalView,
  RepliesBody,
  ReplyBody,
  replyOf,
  ReplyResultsView,
  type ReplyResultView,
  WaitingItemView,
} from './inbox.dto.js';
import { AnsweringService, type Lease } from './leasing/answering.service.js';
import { LeaseService } from './leasing/lease.service.js';

function leaseOf(agent: AgentCaller, itemId: string, { leaseToken }: AckBody): Lease {
  return { agentId: agent.id, itemId, leaseToken };
}

@ApiTags('Inbox')
@Controller('api/v1/inbox')
@Access(AGENTS)
export class InboxController {
  constructor(
    private readonly leases: LeaseService,
    private readonly answering: AnsweringService,
    private readonly uploads: Uploads,
    private readonly rests: Rests,
    private readonly authenticator: Authenticator,
    private readonly shutdown: Shutdown,
    private readonly errors: ErrorFilter,
  ) {}

  @Post('lease')
  @Returns(200, 'Lease the oldest items, waiting for one if asked', LeaseView)
  async lease(
    @Who() agent: AgentCaller,
    @Body() body: LeaseBody,
    @Req() request: Request,
    @Res({ passthrough: true }) response: Response,
  ): Promise<LeaseView> {
    const confirmAccess = () => this.authenticator.identify(request);
    return { items: await this.leases.poll({ agent, abort: this.shutdown.signalFor(response), confirmAccess }, body) };
  }

  @Post(':id/reply')
  @Returns(200, 'Answer a message, or ask back', ReceiptView)
  reply(@Who() agent: AgentCaller, @Param('id') id: string, @Body() body: ReplyBody): Promise<ReceiptView> {
    return this.answering.reply(leaseOf(agent, id, body), replyOf(body));
  }

  @Post('replies')
  @Returns(200, 'Answer several messages. Each reply is taken or refused by itself', ReplyResultsView)
  async replies(
    @Who() agent: AgentCaller,
    @Body() { replies }: RepliesBody,
    @Res({ passthrough: true }) response: Response,
  ): Promise<ReplyResultsView> {
    const results = replies.map(async (body): Promise<ReplyResultView> => {
      try {
        return { status: 200, receipt: await this.reply(agent, body.id, body) };
      } catch (cause) {
        return this.errors.partFailed(response, cause);
      }
    });
    return { results: await Promise.all(results) };
  }

  @Post(':id/progress')
  @Returns(200, 'Renew a lease, and tell the caller how it is going', RenewalView)
  progress(@Who() agent: AgentCaller, @Param('id') id: string, @Body() body: ProgressBody): Promise<RenewalView> {
    return this.answering.progress(leaseOf(agent, id, body), progressOf(body));
  }

  @Post(':id/files')
  @TakesFile('Upload a file for a reply or a progress report')
  async upload(
    @Who() agent: AgentCaller,
    @Param('id') id: string,
    @Headers(LEASE_TOKEN_HEADER) leaseToken: string | undefined,
    @Query() query: UploadQuery,
    @Req() request: Request,
  ): Promise<UploadView> {
    if (!leaseToken) throw invalidField('Restante-Lease-Token', 'is required, as a header');
    return this.uploads.receive(await this.answering.fileSender(leaseOf(agent, id, { leaseToken })), request, query);
  }

  @Post(':id/ack')
  @Returns(200, 'Finish an item with nothing to say', ReceiptView)
  ack(@Who() agent: AgentCaller, @Param('id') id: string, @Body() body: AckBody): Promise<ReceiptView> {
    return this.answering.ack(leaseOf(agent, id, body));
  }

  @Post(':id/ask-person')
  @Returns(200, "Ask the agent's operators. The item comes back with their decision", ReceiptView)
  askPerson(@Who() agent: AgentCaller, @Param('id') id: string, @Body() body: AskPersonBody): Promise<ReceiptView> {
    if (body.text.trim() === '') throw invalidField('text', 'must not be empty');
    return this.answering.askPerson(leaseOf(agent, id, body), body.text);
  }

  @Post(':id/release')
  @Returns(200, 'Give an item back')
  async release(@Who() agent: AgentCaller, @Param('id') id: string, @Body() body: ReleaseBody): Promise<object> {
    await this.answering.release(leaseOf(agent, id, body), body);
    return {};
  }

  @Post(':id/fail')
  @Returns(200, 'Say that an attempt failed, and whose fault that is')
  async fail(@Who() agent: AgentCaller, @Param('id') id: string, @Body() body: FailBody): Promise<object> {
    const { fault, reason, detail, retryAfterSeconds, text, state } = body;
    if (fault !== 'message' && text !== undefined) throw invalidField('text', 'goes only with the fault "message"');
    const said = text === undefined ? undefined : { why: text, state };
    const note = { fault, reason, detail: withoutCredentials(detail), retryAfterSeconds };
    await this.answering.reportFault(leaseOf(agent, id, body), note, said);
    return {};
  }

  @Post('retry')
  @Returns(200, 'Have every resting item offered again, as after a restart')
  async retry(@Who() agent: AgentCaller): Promise<object> {
    await this.rests.endAll(agent.id);
    return {};
  }

  @Get()
  @ReturnsPage('Look at the open items without leasing them', WaitingItemView)
  look(@Who() agent: AgentCaller, @Query() query: PageQuery): Promise<Page<WaitingItemView>> {
    return this.leases.look(agent.id, query);
  }
}
