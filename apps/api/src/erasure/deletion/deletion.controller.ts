import { Controller, Delete, Param } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Access, OPERATORS, OWNERS, type Principal, Who } from '../../access/index.js';
import { Returns } from '../../http/index.js';
import { DeletionService } from './deletion.service.js';

@ApiTags('Deletion')
@Controller('api/v1')
export class DeletionController {
  constructor(private readonly deletion: DeletionService) {}

  @Delete('agents/:handle')
  @Access(OPERATORS)
  @Returns(204, "Fail an agent's open tasks, then delete it and its data")
  deleteAgent(@Who() who: Principal, @Param('handle') handle: string): Promise<void> {
    return this.deletion.deleteAgent(who, handle);
  }

  @Delete('workspaces/:slug')
  @Access(OWNERS)
  @Returns(204, 'Delete a workspace and everything in it')
  deleteWorkspace(@Who() who: Principal, @Param('slug') slug: string): Promise<void> {
    return this.deletion.deleteWorkspace(who, slug);
  }
}
