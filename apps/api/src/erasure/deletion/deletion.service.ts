import { Injectable, type OnModuleInit } from '@nestjs/common';
import { type Principal, Reach } from '../../access/index.js';
import { type Agent, AgentsRepository, AgentsService } from '../../agents/index.js';
import { actorOf, AuditService, type Step } from '../../audit/index.js';
import { AccountsService, TokensRepository } from '../../auth/index.js';
import { Upkeep } from '../../common/index.js';
import { FileStore } from '../../files/index.js';
import { ErasingRepository, InboxSweeps } from '../../inbox/index.js';
import { ApiKeysService } from '../../keys/index.js';
import { LimitsRepository } from '../../limits/index.js';
import { DeliveriesRepository } from '../../outbox/index.js';
import { LastCancels } from '../../remote/index.js';
import { HandlesRepository, WorkspacesRepository } from '../../workspaces/index.js';
import { ANY_DELETED } from './contents.repository.js';

const WHY = 'The agent was deleted.';
const BATCH = 500;
/** Long enough for open streams and waits to read the failure, and for writes under way to end. */
const GRACE_SECONDS = 5;

/** Deletes in steps that survive a crash: mark, fail the open tasks, then erase the data in batches. */
@Injectable()
export class DeletionService implements OnModuleInit {
  constructor(
    private readonly reach: Reach,
    private readonly workspaces: WorkspacesRepository,
    private readonly handles: HandlesRepository,
    private readonly accounts: AccountsService,
    private readonly tokens: TokensRepository,
    private readonly keys: ApiKeysService,
    private readonly agents: AgentsService,
    private readonly agentRows: AgentsRepository,
    private readonly inbox: InboxSweeps,
    private readonly inboxRows: ErasingRepository,
    private readonly files: FileStore,
    private readonly limits: LimitsRepository,
    private readonly deliveries: DeliveriesRepository,
    private readonly lastCancels: LastCancels,
    private readonly audit: AuditService,
    private readonly upkeep: Upkeep,
  ) {}

  onModuleInit(): void {
    this.upkeep.add({
      name: 'erase what was deleted',
      everyMs: 2000,
      onlyIf: ANY_DELETED,
      run: () => this.eraseSome(),
    });
  }

  async deleteAgent(who: Principal, handle: string): Promise<void> {
    const agent = await this.agents.visibleTo(who, handle);
    await this.audit.change(actorOf(who), this.deletingAgent(agent));
    await this.inbox.failOpenTasks(agent.id, WHY);
  }

  /** Its open tasks fail after the commit, at the latest when it is erased. */
  deletingAgent(agent: Agent): Step {
    return async (transaction, record) => {
      await this.keys.dropAgent(transaction, record, agent);
      await this.agentRows.markDeleted(transaction, agent.workspaceId, agent.id);
      await this.tokens.delete(transaction, { holderId: agent.id });
      await this.handles.giveUp(transaction, agent.id);
      await record(agent.workspaceId, 'agent.delete', agent.handle);
    };
  }

  async deleteWorkspace(who: Principal, slug: string): Promise<void> {
    const id = await this.reach.workspaceId(who, slug);
    const agentIds = await this.audit.change(actorOf(who), async (transaction) => {
      await this.workspaces.lock(transaction, id);
      await this.accounts.assertLeavesAWayOn(transaction, who, id);
      const marked = await this.agentRows.markDeleted(transaction, id);
      // Tokens before handles, as a guest's deletion takes them, or the two could deadlock.
      await this.tokens.delete(transaction, { workspaceId: id });
      await this.handles.giveUpAllOf(transaction, id);
      await this.deliveries.eraseOfWorkspace(transaction, id);
      await this.workspaces.markDeleted(transaction, id);
      return marked;
    });
    for (const agentId of agentIds) await this.inbox.failOpenTasks(agentId, WHY);
  }

  private async eraseSome(): Promise<boolean> {
    const agentId = await this.agentRows.oldestDeleted(GRACE_SECONDS);
    if (agentId === undefined) {
      await this.workspaces.eraseEmptied();
      return false;
    }
    await this.inbox.failOpenTasks(agentId, WHY);
    await this.lastCancels.send(agentId);
    for (const owner of [this.inboxRows, this.files, this.limits, this.deliveries]) {
      if (await owner.eraseSomeOf(agentId, BATCH)) return true;
    }
    await this.agentRows.erase(agentId);
    return true;
  }
}
