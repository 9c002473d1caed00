import { Injectable } from '@nestjs/common';
import type { Sender } from '#protocol';
import { AgentDirectory } from '../../agents/index.js';
import { DomainError } from '../../common/index.js';
import { isFilePart } from '../../files/index.js';
import { blocked, type BorderCrossing, mergeMaterial, Moderator, type Utterance } from '../../moderation/index.js';
import type { ChangeTarget } from '../changing/changes.repository.js';
import type { Drafts } from '../changing/drafts.js';
import { type AlongWith, TaskChanges } from '../changing/task-changes.js';
import type { LockedTask, TaskDraft } from '../changing/task-draft.js';
import type { Clearance } from '../changing/transitions/index.js';
import { EndingService } from '../ending.service.js';
import { FileScreen } from './file-screen.js';
import { channelsOf, type Output, partsOfOutput, type SentOutput, SentOutputRepository } from './sent-output.js';

/** A status that ends in this much of a blocked value is not shown. It cannot wait for the next, as a chunk can. */
const HIDDEN_SHARE = 1 / 3;

/** A change that has passed its own checks and is yet to be made. */
export interface Proposal<Result> {
  /** The task that would get the output, if any would. */
  to?: TaskDraft;
  make(clearance: Clearance): Result;
}

/** What commits with either outcome of a proposal. */
export interface Records<Result> {
  made: AlongWith<Result>;
  blocked: AlongWith<void>;
}

/** Only the workspace's own rules apply to what enters it from another server. */
function isWithinTeam({ trust, agent }: LockedTask, { abroad }: Output): boolean {
  return trust === 'team' && !(abroad && agent.moderated);
}

function utteranceOf(output: Output): Utterance {
  return { material: mergeMaterial(channelsOf(output).map(([, material]) => material)), unfinished: output.unfinished };
}

/** The one way for an agent's or a person's words to get into a task. Those that cross a border are moderated. */
@Injectable()
export class OutputScreen {
  constructor(
    private readonly changes: TaskChanges,
    private readonly endings: EndingService,
    private readonly moderator: Moderator,
    private readonly sent: SentOutputRepository,
    private readonly files: FileScreen,
    private readonly agents: AgentDirectory,
  ) {}

  /** `TaskChanges.apply` for a change that adds `output` to a task. Blocked output fails the task, and throws. */
  async apply<Result>(
    target: ChangeTarget,
    output: Output,
    propose: (drafts: Drafts) => Proposal<Result>,
    records?: Records<Result>,
  ): Promise<Result> {
    // A check holds for the log as it stood: a chunk that slipped in since could be the other half of a term.
    let checked: { after: number; clearance: Clearance } | undefined;
    const isClear = (task: LockedTask) =>
      isWithinTeam(task, output) || task.lastSeq === checked?.after || this.plainlyClear(task, output);
    for (;;) {
      const tried = await this.changes.apply(
        target,
        (drafts) => {
          const proposal = propose(drafts);
          const task = proposal.to?.row;
          return task && !isClear(task)
            ? { unchecked: { ...task } }
            : { result: proposal.make((task && checked?.clearance) ?? {}) };
        },
        records &&
          (async (transaction, outcome) => {
            if (!outcome.unchecked) await records.made(transaction, outcome.result);
          }),
      );
      if (!tried.unchecked) return tried.result;
      // Outside the transaction, so that no lock is held while moderation works.
      checked = {
        after: tried.unchecked.lastSeq,
        clearance: await this.check(tried.unchecked, output, records?.blocked),
      };
    }
  }

  /** The common case needs no second round trip: a first answer, where no rule is set. */
  private plainlyClear({ lastSeq, agent, sender }: LockedTask, output: Output): boolean {
    if (lastSeq > 1 || agent.moderated || sender.kind === 'agent') return false;
    return !partsOfOutput(output).some(isFilePart) && !this.moderator.mayHoldCredential(utteranceOf(output));
  }

  private async check(task: LockedTask, output: Output, whenBlocked?: AlongWith<void>): Promise<Clearance> {
    const sent = await this.sent.asOf(task.id, task.lastSeq);
    const utterance = { ...utteranceOf(output), joins: sent.joinsOf(output) };
    const crossings = await this.crossingsOf(task, output);
    await this.assertPasses(task, this.moderator.blockedAt(crossings, utterance), whenBlocked);
    await this.assertPasses(
      task,
      this.files.blockedAt(crossings, partsOfOutput(output), task.agent.workspaceId),
      whenBlocked,
    );
    return output.unfinished ? this.clearProgress(output, sent, crossings) : { released: [...sent.withheld] };
  }

  private async assertPasses(
    task: LockedTask,
    blockedAt: Promise<BorderCrossing | undefined>,
    whenBlocked?: AlongWith<void>,
  ): Promise<void> {
    const isBlocked = await blockedAt.catch(async (error: unknown) => {
      // At an address the agent tries again later, but an invoke's caller is waiting now.
      const away = error instanceof DomainError && error.reason === 'MODERATION_UNAVAILABLE';
      if (away && task.sender.kind === 'key') await this.fail(task, error.message, error.reason);
      throw error;
    });
    if (!isBlocked) return;
    await this.fail(task, "Moderation blocked the agent's answer.", 'OUTPUT_BLOCKED', whenBlocked);
    throw blocked('output');
  }

  /** Keeps back what may be the start of a blocked value: once its end has come, it is too late to take that back. */
  private async clearProgress(output: Output, sent: SentOutput, crossings: BorderCrossing[]): Promise<Clearance> {
    const { parts, artifacts: [chunk] = [], lastChunk } = output;
    const clearance: Clearance = {};
    for (const { workspaceId } of crossings) {
      const shareOf = (said: Output) => this.moderator.shareBegun(workspaceId, sent.endsWith(said));
      if (parts && (await shareOf({ parts })) >= HIDDEN_SHARE) clearance.withholdsText = true;
      if (!chunk || lastChunk) continue;
      // A service does not say what it would flag.
      const mayBegin = (await this.moderator.asksService(workspaceId)) || (await shareOf({ artifacts: [chunk] })) > 0;
      if (mayBegin) clearance.withholdsChunk = true;
    }
    if (clearance.withholdsChunk) return clearance;
    return {
      ...clearance,
      released: sent.withheld.filter(({ artifact }) => artifact.artifactId === chunk?.artifactId),
    };
  }

  /** An answer to another workspace's agent leaves one workspace and enters the other. */
  private async crossingsOf(task: LockedTask, { abroad }: Output): Promise<BorderCrossing[]> {
    const { agentId, agent, sender: to, callerId } = task;
    const from: Sender = { kind: 'agent', handle: agent.handle, workspace: agent.workspace };
    const keyId = to.kind === 'key' ? callerId : null;
    const leaving: BorderCrossing = { workspaceId: agent.workspaceId, direction: 'output', agentId, from, to, keyId };
    const entering: BorderCrossing[] = abroad ? [{ ...leaving, direction: 'input' }] : [];
    if (task.trust === 'team') return entering;
    const caller = to.kind === 'agent' && callerId !== null ? await this.agents.byId(callerId) : undefined;
    if (!caller) return [...entering, leaving];
    return [
      ...entering,
      leaving,
      { workspaceId: caller.workspaceId, direction: 'input', agentId: caller.id, from, to },
    ];
  }

  private fail({ agentId, id }: LockedTask, why: string, reason: string, alongWith?: AlongWith<void>): Promise<void> {
    return this.endings.fail(agentId, id, () => ({ why, reason }), alongWith);
  }
}
