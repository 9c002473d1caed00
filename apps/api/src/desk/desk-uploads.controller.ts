import { Controller, Param, Post, Query, Req } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { Request } from 'express';
import { Access, MEMBER_ROLES, type MemberCaller, OPERATORS, type Principal, Who } from '../access/index.js';
import { AgentsService } from '../agents/index.js';
import { TakesFile, UploadQuery, Uploads, type UploadView } from '../files/index.js';
import { AnswerFiles, CallerUploads, taskFinished } from '../inbox/index.js';
import { taskSummary } from './threads/task-summary.js';
import { ThreadsService } from './threads/threads.service.js';

@ApiTags("An agent's tasks")
@Controller('api/v1/agents/:handle')
export class DeskUploadsController {
  constructor(
    private readonly agents: AgentsService,
    private readonly threads: ThreadsService,
    private readonly callerUploads: CallerUploads,
    private readonly answerFiles: AnswerFiles,
    private readonly uploads: Uploads,
  ) {}

  @Post('files')
  @Access(MEMBER_ROLES)
  @TakesFile('Upload a file for a message to an agent of your workspace')
  async forMessage(
    @Who() caller: MemberCaller,
    @Param('handle') handle: string,
    @Query() query: UploadQuery,
    @Req() request: Request,
  ): Promise<UploadView> {
    const agent = await this.agents.visibleTo(caller, handle);
    return this.callerUploads.receive(agent, { via: 'address', caller, network: '' }, request, query);
  }

  @Post('tasks/:id/files')
  @Access(OPERATORS)
  @TakesFile("Upload a file for a reply in the agent's place")
  async forReply(
    @Who() who: Principal,
    @Param('handle') handle: string,
    @Param('id') id: string,
    @Query() query: UploadQuery,
    @Req() request: Request,
  ): Promise<UploadView> {
    const agent = await this.agents.visibleTo(who, handle);
    const task = await this.threads.task(agent, id);
    if (!taskSummary(task).open) throw taskFinished();
    return this.uploads.receive(
      await this.answerFiles.senderFor({ agentId: agent.id, taskId: task.id }),
      request,
      query,
    );
  }
}
