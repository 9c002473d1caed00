import { Body, Controller, Delete, Get, Param, Post, Query } from '@nestjs/common';
import { ApiOperation } from '@nestjs/swagger';
import { Access, OPERATORS, PEOPLE, type Principal, Who } from '../../access/index.js';
import { type Page, PageQuery, Returns, ReturnsPage } from '../../http/index.js';
import { GuestsService, MembersService } from '../../workspaces/index.js';
import { CreateToken, NewTokenView, TokenView } from './token.dto.js';
import { holderOf, TokensService } from './tokens.service.js';

/** A holder's tokens are listed with the holder, under the names that clients generated from the document use. */
@Controller('api/v1')
export class TokensController {
  constructor(
    private readonly tokens: TokensService,
    private readonly members: MembersService,
    private readonly guests: GuestsService,
  ) {}

  @Get('members/:id/tokens')
  @Access(PEOPLE)
  @ReturnsPage("List a member's tokens", TokenView)
  @ApiOperation({ tags: ['Members'], operationId: 'MembersController_listTokens' })
  async listOfMember(
    @Who() who: Principal,
    @Param('id') id: string,
    @Query() query: PageQuery,
  ): Promise<Page<TokenView>> {
    return this.tokens.list(who, holderOf('member', await this.members.visibleTo(who, id)), query);
  }

  @Post('members/:id/tokens')
  @Access(PEOPLE)
  @Returns(201, "Make a member's token", NewTokenView)
  @ApiOperation({ tags: ['Members'], operationId: 'MembersController_createToken' })
  async createForMember(
    @Who() who: Principal,
    @Param('id') id: string,
    @Body() body: CreateToken,
  ): Promise<NewTokenView> {
    return this.tokens.issue(who, holderOf('member', await this.members.visibleTo(who, id)), body);
  }

  @Get('guests/:handle/tokens')
  @Access(OPERATORS)
  @ReturnsPage("List a guest's tokens", TokenView)
  @ApiOperation({ tags: ['Guests'], operationId: 'GuestsController_listTokens' })
  async listOfGuest(
    @Who() who: Principal,
    @Param('handle') handle: string,
    @Query() query: PageQuery,
  ): Promise<Page<TokenView>> {
    return this.tokens.list(who, holderOf('guest', await this.guests.visibleTo(who, handle)), query);
  }

  @Post('guests/:handle/tokens')
  @Access(OPERATORS)
  @Returns(201, "Make a guest's token", NewTokenView)
  @ApiOperation({ tags: ['Guests'], operationId: 'GuestsController_createToken' })
  async createForGuest(
    @Who() who: Principal,
    @Param('handle') handle: string,
    @Body() body: CreateToken,
  ): Promise<NewTokenView> {
    return this.tokens.issue(who, holderOf('guest', await this.guests.visibleTo(who, handle)), body);
  }

  @Delete('tokens/:id')
  @Access(PEOPLE)
  @Returns(204, 'Revoke a token')
  revoke(@Who() who: Principal, @Param('id') id: string): Promise<void> {
    return this.tokens.revoke(who, id);
  }
}
