import { Injectable } from '@nestjs/common';
import type { Message, Part, Sender } from '#protocol';
import type { Agent } from '../../agents/index.js';
import { DomainError } from '../../common/index.js';
import { isFilePart } from '../../files/index.js';
import {
  blocked,
  type BorderCrossing,
  mergeMaterial,
  messageMaterial,
  Moderator,
  type Utterance,
} from '../../moderation/index.js';
import { TasksService } from '../../tasks/index.js';
import type { Author, Incoming } from '../accepting/incoming.js';
import { FileScreen } from './file-screen.js';

/** Moderates a message that crosses a workspace's border. */
@Injectable()
export class InputScreen {
  constructor(
    private readonly tasks: TasksService,
    private readonly moderator: Moderator,
    private readonly files: FileScreen,
  ) {}

  /** None if nothing could block the message. */
  async bordersToCheck(incoming: Incoming, author: Author): Promise<BorderCrossing[]> {
    const { agent, message } = incoming;
    // What goes to a remote agent leaves the workspace, whoever wrote it.
    const isTeam = author.trust === 'team' && !agent.remote;
    if (isTeam && message.taskId === undefined) return [];
    const borders = agent.remote && author.trust === 'team' ? [] : bordersOf(incoming, author);
    if (agent.remote) borders.push(wayOut(agent, author.sender));
    if (borders.length === 0) return [];
    const ruled = await Promise.all(borders.map(({ workspaceId }) => this.moderator.hasRules(workspaceId)));
    const hasFiles = partsOf(incoming).some(isFilePart);
    if (!ruled.includes(true) && !hasFiles && !this.moderator.mayHoldCredential(utteranceOf(incoming))) return [];
    return isTeam && !(await this.joinsAnonymousTask(message)) ? [] : borders;
  }

  /** Why the message may not pass: it is blocked, or cannot be checked now. */
  refusalAt(borders: BorderCrossing[], incoming: Incoming): Promise<DomainError | undefined> {
    return this.refusalOf(borders, utteranceOf(incoming), partsOf(incoming), incoming.agent);
  }

  /** The same for what is about to go to a remote agent's server. */
  refusalOnLeaving(agent: Agent, from: Sender, message: Message): Promise<DomainError | undefined> {
    return this.refusalOf([wayOut(agent, from)], { material: messageMaterial(message) }, message.parts, agent);
  }

  private async refusalOf(
    borders: BorderCrossing[],
    said: Utterance,
    parts: Part[],
    { workspaceId }: Agent,
  ): Promise<DomainError | undefined> {
    try {
      const border =
        (await this.moderator.blockedAt(borders, said)) ?? (await this.files.blockedAt(borders, parts, workspaceId));
      return border && blocked(border.direction);
    } catch (error) {
      if (error instanceof DomainError) return error;
      throw error;
    }
  }

  private async joinsAnonymousTask({ taskId = '' }: Message): Promise<boolean> {
    const [task] = await this.tasks.parties([taskId]);
    return task?.callerId === null;
  }
}

function wayOut({ id, handle, workspaceId, workspace }: Agent, from: Sender): BorderCrossing {
  return {
    workspaceId,
    direction: 'output',
    agentId: id,
    from,
    to: { kind: 'agent', handle, workspace: workspace.slug },
  };
}

/** A teammate's message goes outside only if it joins an anonymous task, whose caller reads it in the history. */
function bordersOf({ agent, origin }: Incoming, { sender: from, trust }: Author): BorderCrossing[] {
  const to: Sender =
    trust === 'team' ? { kind: 'anonymous' } : { kind: 'agent', handle: agent.handle, workspace: agent.workspace.slug };
  const caller = origin.via === 'address' ? origin.caller : undefined;
  const borders: BorderCrossing[] = [];
  if (caller && caller.kind !== 'guest') {
    const agentId = caller.kind === 'agent' ? caller.id : null;
    borders.push({ workspaceId: caller.workspaceId, direction: 'output', agentId, from, to });
  }
  if (trust !== 'team' && agent.workspace.moderation) {
    const keyId = origin.via === 'invoke' ? origin.keyId : null;
    borders.push({ workspaceId: agent.workspaceId, direction: 'input', agentId: agent.id, from, to, keyId });
  }
  return borders;
}

const messagesOf = ({ message, origin }: Incoming) => [message, ...(origin.via === 'resend' ? origin.alongWith : [])];
const partsOf = (incoming: Incoming) => messagesOf(incoming).flatMap(({ parts }) => parts);

function utteranceOf(incoming: Incoming): Utterance {
  return { material: mergeMaterial(messagesOf(incoming).map(messageMaterial)) };
}
