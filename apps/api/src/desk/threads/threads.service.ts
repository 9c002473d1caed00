import { Injectable } from '@nestjs/common';
import { artifactText, isId, type ItemFile, type Part, partsText, rawFile } from '#protocol';
import type { Agent } from '../../agents/index.js';
import { notFound, stateName } from '../../common/index.js';
import { type FileSigner, FileUrls } from '../../files/index.js';
import { type Held, HeldRepository } from '../../inbox/index.js';
import { type ArtifactChange, partsOfEvent } from '../../tasks/index.js';
import type { ArtifactText, ChainView, HeldView, HopTask, ThreadEvent, ThreadView } from '../operator-inbox.dto.js';
import { heldExtras } from './held-extras.js';
import { type TaskRow, taskSummary } from './task-summary.js';
import { type EventRow, ThreadsRepository } from './threads.repository.js';

function artifactTexts(changes: ArtifactChange[]): ArtifactText[] {
  return changes.map(({ artifact, append = false }) => ({
    id: artifact.artifactId,
    name: artifact.name,
    text: artifactText(artifact.parts),
    append,
  }));
}

/** An answer's files are in its message and again in its artifact. */
function filesIn(parts: Part[], signer: FileSigner): ItemFile[] {
  const files = [...signer.files(parts), ...parts.filter(({ raw }) => raw !== undefined).map(rawFile)];
  return [...new Map(files.map((file) => [`${file.url} ${file.filename}`, file])).values()];
}

function threadEvent({ message, artifacts, state, aside, ...plain }: EventRow, signer: FileSigner): ThreadEvent {
  const parts = (aside ?? message)?.parts;
  return {
    ...plain,
    aside: aside?.kind ?? null,
    state: state && stateName(state),
    text: parts ? partsText(parts) : null,
    artifacts: artifactTexts(aside?.artifacts ?? artifacts ?? []),
    files: filesIn(partsOfEvent({ message, artifacts, aside }), signer),
  };
}

function heldView(held: Held, signer: FileSigner): HeldView {
  const { reason, since, said, answer, message } = held;
  return {
    reason,
    since,
    text: said?.parts ? partsText(said.parts) : null,
    state: answer?.state ?? null,
    artifacts: artifactTexts([...(answer?.chunks ?? []), ...(answer?.artifacts ?? [])]),
    files: filesIn(partsOfEvent({ message, aside: said ?? undefined, artifacts: answer?.chunks }), signer),
    extras: heldExtras(held),
  };
}

/** An operator's reads of the tasks in an agent's inbox, whoever sent them. */
@Injectable()
export class ThreadsService {
  constructor(
    private readonly threads: ThreadsRepository,
    private readonly held: HeldRepository,
    private readonly fileUrls: FileUrls,
  ) {}

  async task(agent: Agent, id: string): Promise<TaskRow> {
    const [task] = isId(id) ? await this.threads.tasks([id], agent.id) : [];
    if (!task) throw notFound('task');
    return task;
  }

  async thread(agent: Agent, id: string, afterSeq: number): Promise<ThreadView> {
    const task = await this.task(agent, id);
    const events = await this.threads.events(task, afterSeq);
    // Read last, so that it is never older than the events by which an operator says what they have seen.
    const held = task.item?.heldFor ? await this.held.of(task.id) : undefined;
    const signer = this.fileUrls.signerFor(task.id);
    return Object.assign(taskSummary(task), {
      held: held ? heldView(held, signer) : null,
      events: events.map((event) => threadEvent(event, signer)),
    });
  }

  /** Of a hop in another workspace, only its number. */
  async chain(workspaceId: string, lastTaskId: string): Promise<ChainView> {
    const hops = await this.threads.chain(lastTaskId);
    const own = new Map<string, HopTask>();
    for (const row of await this.threads.tasks(
      hops.map(({ id }) => id),
      null,
    )) {
      if (row.workspaceId !== workspaceId || row.agent === null) continue;
      const { id, from, state, preview } = taskSummary(row);
      own.set(id, { id, agent: row.agent, from, state, preview });
    }
    return { hops: hops.map(({ id, hop }) => ({ hop, task: own.get(id) ?? null })) };
  }
}
