import { Body, Controller, Get, HttpCode, Param, Post } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Access, OPERATORS, type Principal, Who } from '../../access/index.js';
import { type Page, ReturnsPage } from '../../http/index.js';
import { RotateSigningKeys, SigningKeyView, signingKeyView } from './signing-key.dto.js';
import { SigningKeysService } from './signing-keys.service.js';

@ApiTags('Workspaces')
@Controller('api/v1/workspaces/:slug/signing-keys')
@Access(OPERATORS)
export class SigningKeysController {
  constructor(private readonly keys: SigningKeysService) {}

  @Get()
  @ReturnsPage("List the keys that a workspace's issuer publishes", SigningKeyView)
  async list(@Who() who: Principal, @Param('slug') slug: string): Promise<Page<SigningKeyView>> {
    return { items: (await this.keys.list(who, slug)).map(signingKeyView), nextCursor: null };
  }

  @Post('rotate')
  @HttpCode(200)
  @ReturnsPage('Sign with the next key from now on', SigningKeyView)
  async rotate(
    @Who() who: Principal,
    @Param('slug') slug: string,
    @Body() { revoke = false }: RotateSigningKeys,
  ): Promise<Page<SigningKeyView>> {
    return { items: (await this.keys.rotate(who, slug, revoke)).map(signingKeyView), nextCursor: null };
  }
}
