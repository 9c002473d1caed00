import { Body, Controller, Get, Param, Patch, Post, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Access, OPERATORS, type Principal, Who } from '../../access/index.js';
import { mapPage, type Page, PageQuery, Returns, ReturnsPage } from '../../http/index.js';
import { CreateGuest, GuestView, guestView, UpdateGuest } from './guest.dto.js';
import { GuestsService } from './guests.service.js';

@ApiTags('Guests')
@Controller('api/v1')
@Access(OPERATORS)
export class GuestsController {
  constructor(private readonly guests: GuestsService) {}

  @Get('workspaces/:slug/guests')
  @ReturnsPage("List a workspace's guests", GuestView)
  async list(@Who() who: Principal, @Param('slug') slug: string, @Query() query: PageQuery): Promise<Page<GuestView>> {
    return mapPage(await this.guests.list(who, slug, query), guestView);
  }

  @Post('workspaces/:slug/guests')
  @Returns(201, 'Create a guest', GuestView)
  async create(@Who() who: Principal, @Param('slug') slug: string, @Body() body: CreateGuest): Promise<GuestView> {
    return guestView(await this.guests.create(who, slug, body));
  }

  @Patch('guests/:handle')
  @Returns(200, "Set or remove a guest's identity", GuestView)
  async update(@Who() who: Principal, @Param('handle') handle: string, @Body() body: UpdateGuest): Promise<GuestView> {
    return guestView(await this.guests.update(who, handle, body));
  }
}
