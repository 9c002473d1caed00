import { Controller, Param, Post } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Access, OPERATORS, type Principal, Who } from '../../access/index.js';
import { DomainError } from '../../common/index.js';
import { Flag, Returns, Text } from '../../http/index.js';
import { GuestsService } from '../../workspaces/index.js';
import { Issuers } from './issuers.js';

class IdentityTrialView {
  @Flag() ok!: boolean;
  @Text({ nullable: true }) problem!: string | null;
}

@ApiTags('Guests')
@Controller('api/v1/guests/:handle/identity/test')
@Access(OPERATORS)
export class IdentityTrialController {
  constructor(
    private readonly guests: GuestsService,
    private readonly issuers: Issuers,
  ) {}

  @Post()
  @Returns(200, "Fetch the keys of a guest's issuer now", IdentityTrialView)
  async test(@Who() who: Principal, @Param('handle') handle: string): Promise<IdentityTrialView> {
    const { identity } = await this.guests.visibleTo(who, handle);
    if (!identity) throw new DomainError('conflict', 'NO_IDENTITY', 'This guest has no identity.');
    const problem = await this.issuers.problemWith(identity.issuer);
    return { ok: problem === null, problem };
  }
}
