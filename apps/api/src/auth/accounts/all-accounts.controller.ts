import { Body, Controller, Get, Param, Patch, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Access, ADMIN, type Principal, Who } from '../../access/index.js';
import { mapPage, type Page, PageQuery, Returns, ReturnsPage } from '../../http/index.js';
import { AccountView, accountView, UpdateAccount } from './account.dto.js';
import { AccountsService } from './accounts.service.js';

/** No owner may see which other workspaces a member is in. */
@ApiTags('Accounts')
@Controller('api/v1/accounts')
@Access(ADMIN)
export class AllAccountsController {
  constructor(private readonly accounts: AccountsService) {}

  @Get()
  @ReturnsPage('List the accounts, with their workspaces', AccountView)
  async list(@Query() query: PageQuery): Promise<Page<AccountView>> {
    return mapPage(await this.accounts.list(query), accountView);
  }

  @Patch(':id')
  @Returns(200, 'Allow or forbid a person to make workspaces', AccountView)
  async update(@Who() who: Principal, @Param('id') id: string, @Body() body: UpdateAccount): Promise<AccountView> {
    return accountView(await this.accounts.update(who, id, body));
  }
}
