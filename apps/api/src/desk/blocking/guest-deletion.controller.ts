import { Controller, Delete, Get, Param } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Access, OPERATORS, type Principal, Who } from '../../access/index.js';
import { Returns } from '../../http/index.js';
import { LeftoversView } from './blocking.dto.js';
import { GuestDeletionService } from './guest-deletion.service.js';

@ApiTags('Guests')
@Controller('api/v1/guests/:handle')
@Access(OPERATORS)
export class GuestDeletionController {
  constructor(private readonly deletion: GuestDeletionService) {}

  @Get('waiting')
  @Returns(200, "Count what deleting a guest would clear from its workspace's agents", LeftoversView)
  waiting(@Who() who: Principal, @Param('handle') handle: string): Promise<LeftoversView> {
    return this.deletion.leftovers(who, handle);
  }

  @Delete()
  @Returns(204, 'Delete a guest, revoke its tokens and reject its open tasks')
  delete(@Who() who: Principal, @Param('handle') handle: string): Promise<void> {
    return this.deletion.delete(who, handle);
  }
}
