import { Controller, Get } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Access, MEMBER_ROLES, type MemberRole, type Principal, TEAM, Who } from '../access/index.js';
import { Email, Handle, Id, OneOf, Returns, Text } from '../http/index.js';

export class MeView {
  @OneOf(['admin', 'member', 'agent', 'guest']) kind!: Principal['kind'];
  @Id({ optional: true }) id?: string;
  @Text({ optional: true, description: "The workspace's slug." }) workspace?: string;
  @Handle({ optional: true }) handle?: string;
  @Email({ optional: true }) email?: string;
  @OneOf(MEMBER_ROLES, { optional: true }) role?: MemberRole;
}

export function meView(who: Principal): MeView {
  if (who.kind === 'admin') return { kind: who.kind };
  const { kind, id, workspace } = who;
  return who.kind === 'member'
    ? { kind, id, workspace, email: who.email, role: who.role }
    : { kind, id, workspace, handle: who.handle };
}

@ApiTags('Identity')
@Controller('api/v1/me')
export class MeController {
  @Get()
  @Access([...TEAM, 'guest'])
  @Returns(200, 'Who this credential belongs to', MeView)
  show(@Who() who: Principal): MeView {
    return meView(who);
  }
}
