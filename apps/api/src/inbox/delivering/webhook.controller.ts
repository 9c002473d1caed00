import { Controller, Param, Post } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import { Access, OPERATORS, type Principal, Who } from '../../access/index.js';
import { AgentsService } from '../../agents/index.js';
import { actorOf, AuditService } from '../../audit/index.js';
import { DomainError } from '../../common/index.js';
import { Id, Returns } from '../../http/index.js';
import { DeliveriesRepository } from '../../outbox/index.js';

class TestEventView {
  @Id() deliveryId!: string;
}

@ApiTags('Deliveries')
@Controller('api/v1/agents/:handle/webhook')
@Access(OPERATORS)
export class WebhookController {
  constructor(
    private readonly agents: AgentsService,
    private readonly deliveries: DeliveriesRepository,
    private readonly audit: AuditService,
  ) {}

  @Post('test')
  @Returns(201, "Send a test event to an agent's webhook", TestEventView)
  @ApiOperation({ operationId: 'DeliveryLogController_test' })
  async test(@Who() who: Principal, @Param('handle') handle: string): Promise<TestEventView> {
    const { id: agentId, workspaceId, webhookUrl, handle: target } = await this.agents.visibleTo(who, handle);
    if (webhookUrl === null) throw new DomainError('conflict', 'NO_WEBHOOK', 'Set the webhookUrl of this agent first.');
    const deliveryId = await this.audit.change(actorOf(who), async (transaction, record) => {
      await record(workspaceId, 'webhook.test', target);
      return this.deliveries.add(transaction, { workspaceId, agentId, taskId: null, kind: 'webhook', payload: {} });
    });
    return { deliveryId };
  }
}
