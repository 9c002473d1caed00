import { Controller, Get, Param } from '@nestjs/common';
import { ApiExcludeController } from '@nestjs/swagger';
import type { JSONWebKeySet } from 'jose';
import { isId } from '#protocol';
import { Access } from '../../access/index.js';
import { notFound } from '../../common/index.js';
import { Settings } from '../../config/index.js';
import { issuerOf, WorkspacesRepository } from '../../workspaces/index.js';
import { SIGNING_ALGORITHM } from './signing-key.js';
import { SigningKeysService } from './signing-keys.service.js';

/** What a partner needs to check a workspace's tokens. It says nothing else about the workspace. */
@ApiExcludeController()
@Controller('issuers/:id')
@Access('public')
export class DiscoveryController {
  constructor(
    private readonly settings: Settings,
    private readonly workspaces: WorkspacesRepository,
    private readonly keys: SigningKeysService,
  ) {}

  /** Also at the issuer itself, for a person who opens the URL that they were sent. */
  @Get(['', '.well-known/openid-configuration'])
  async configuration(@Param('id') id: string): Promise<object> {
    const issuer = issuerOf(this.settings, await this.workspaceId(id));
    return {
      issuer,
      jwks_uri: `${issuer}/jwks.json`,
      response_types_supported: ['id_token'],
      subject_types_supported: ['public'],
      id_token_signing_alg_values_supported: [SIGNING_ALGORITHM],
    };
  }

  @Get('jwks.json')
  async keySet(@Param('id') id: string): Promise<JSONWebKeySet> {
    const keys = await this.keys.published(await this.workspaceId(id));
    return { keys: keys.map((key) => ({ ...key.publicKey, kid: key.id, alg: SIGNING_ALGORITHM, use: 'sig' })) };
  }

  private async workspaceId(id: string): Promise<string> {
    const workspace = isId(id) && (await this.workspaces.find(id));
    if (!workspace) throw notFound('issuer');
    return workspace.id;
  }
}
