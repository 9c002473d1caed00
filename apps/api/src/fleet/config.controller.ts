import { Body, Controller, Get, Param, Post } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Access, OPERATORS, type Principal, Who } from '../access/index.js';
import { Returns } from '../http/index.js';
import { ApplyConfig, ConfigOutcome, ConfigView } from './config.dto.js';
import { ConfigService } from './config.service.js';

@ApiTags('Configuration files')
@Controller('api/v1')
export class ConfigController {
  constructor(private readonly config: ConfigService) {}

  @Get('config-schema.json')
  @Access('public')
  @Returns(200, "The JSON Schema of a workspace's file, for editors")
  schema(): object {
    return this.config.schema();
  }

  @Get('workspaces/:slug/config')
  @Access(OPERATORS)
  @Returns(200, "Read a workspace's settings as one file", ConfigView)
  dump(@Who() who: Principal, @Param('slug') slug: string): Promise<ConfigView> {
    return this.config.dump(who, slug);
  }

  @Post('workspaces/:slug/config/diff')
  @Access(OPERATORS)
  @Returns(200, 'Say what applying a file would change', ConfigOutcome)
  diff(@Who() who: Principal, @Param('slug') slug: string, @Body() body: ApplyConfig): Promise<ConfigOutcome> {
    return this.config.diff(who, slug, body);
  }

  @Post('workspaces/:slug/config/apply')
  @Access(OPERATORS)
  @Returns(200, 'Make a workspace what a file says, wholly or not at all', ConfigOutcome)
  apply(@Who() who: Principal, @Param('slug') slug: string, @Body() body: ApplyConfig): Promise<ConfigOutcome> {
    return this.config.apply(who, slug, body);
  }
}
