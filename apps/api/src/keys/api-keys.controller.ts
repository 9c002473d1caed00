import { Body, Controller, Delete, Get, Param, Patch, Post, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Access, OPERATORS, type Principal, Who } from '../access/index.js';
import { type Page, PageQuery, Returns, ReturnsPage } from '../http/index.js';
import {
  ApiKeyContents,
  ApiKeyQuery,
  ApiKeyView,
  CreateApiKey,
  InvokeUsageView,
  NewApiKeyView,
  RotateApiKey,
  UpdateApiKey,
} from './api-key.dto.js';
import { ApiKeysService } from './api-keys.service.js';
import { TurnView } from './memory/turn.dto.js';

@ApiTags('API keys')
@Controller('api/v1')
@Access(OPERATORS)
export class ApiKeysController {
  constructor(private readonly keys: ApiKeysService) {}

  @Get('workspaces/:slug/api-keys')
  @ReturnsPage("List a workspace's API keys, newest first", ApiKeyView)
  list(@Who() who: Principal, @Param('slug') slug: string, @Query() query: ApiKeyQuery): Promise<Page<ApiKeyView>> {
    return this.keys.list(who, slug, query);
  }

  @Post('workspaces/:slug/api-keys')
  @Returns(201, 'Make an API key', NewApiKeyView)
  create(@Who() who: Principal, @Param('slug') slug: string, @Body() body: CreateApiKey): Promise<NewApiKeyView> {
    return this.keys.create(who, slug, body);
  }

  @Get('workspaces/:slug/invoke-usage')
  @Returns(200, "Count a workspace's invokes by day", InvokeUsageView)
  usageOfWorkspace(@Who() who: Principal, @Param('slug') slug: string): Promise<InvokeUsageView> {
    return this.keys.usageOfWorkspace(who, slug);
  }

  @Get('api-keys/:id')
  @Returns(200, 'Read an API key', ApiKeyView)
  show(@Who() who: Principal, @Param('id') id: string): Promise<ApiKeyView> {
    return this.keys.show(who, id);
  }

  @Patch('api-keys/:id')
  @Returns(200, "Change an API key's settings", ApiKeyView)
  update(@Who() who: Principal, @Param('id') id: string, @Body() body: UpdateApiKey): Promise<ApiKeyView> {
    return this.keys.update(who, id, body);
  }

  @Post('api-keys/:id/rotate')
  @Returns(200, "Replace an API key's secret. Its settings, usage and memory stay", NewApiKeyView)
  rotate(@Who() who: Principal, @Param('id') id: string, @Body() body: RotateApiKey): Promise<NewApiKeyView> {
    return this.keys.rotate(who, id, body);
  }

  @Delete('api-keys/:id')
  @Returns(204, 'Revoke an API key and erase its memory')
  revoke(@Who() who: Principal, @Param('id') id: string): Promise<void> {
    return this.keys.revoke(who, id);
  }

  @Get('api-keys/:id/usage')
  @Returns(200, "Count an API key's invokes by day", InvokeUsageView)
  usageOfKey(@Who() who: Principal, @Param('id') id: string): Promise<InvokeUsageView> {
    return this.keys.usageOfKey(who, id);
  }

  @Get('api-keys/:id/memory')
  @ReturnsPage("Read what agents remember of an API key's calls, newest first", TurnView)
  readMemory(@Who() who: Principal, @Param('id') id: string, @Query() query: PageQuery): Promise<Page<TurnView>> {
    return this.keys.readMemory(who, id, query);
  }

  @Get('api-keys/:id/contents')
  @Returns(200, 'Count what revoking an API key, or erasing its memory, would erase', ApiKeyContents)
  async contents(@Who() who: Principal, @Param('id') id: string): Promise<ApiKeyContents> {
    return { rememberedCalls: await this.keys.countMemory(who, id) };
  }

  @Delete('api-keys/:id/memory')
  @Returns(204, "Erase an API key's memory")
  eraseMemory(@Who() who: Principal, @Param('id') id: string): Promise<void> {
    return this.keys.eraseMemory(who, id);
  }
}
