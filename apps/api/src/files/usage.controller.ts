import { Controller, Get, Param } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Access, OPERATORS, type Principal, Reach, Who } from '../access/index.js';
import { Returns, Whole } from '../http/index.js';
import { FilesRepository } from './files.repository.js';

class FileUsageView {
  @Whole({ description: 'All stored files, and the room that is kept for those arriving.' }) bytes!: number;
  @Whole({ description: 'Those of them that are from anonymous callers, or for them.' }) anonymousBytes!: number;
  @Whole() quotaBytes!: number;
}

@ApiTags('Workspaces')
@Controller('api/v1/workspaces/:slug/file-usage')
@Access(OPERATORS)
export class FileUsageController {
  constructor(
    private readonly reach: Reach,
    private readonly rows: FilesRepository,
  ) {}

  @Get()
  @Returns(200, 'How much of the file quota is used', FileUsageView)
  async usage(@Who() who: Principal, @Param('slug') slug: string): Promise<FileUsageView> {
    return this.rows.usage(await this.reach.workspaceId(who, slug));
  }
}
