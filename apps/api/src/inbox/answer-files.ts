import { Injectable } from '@nestjs/common';
import { AgentDirectory } from '../agents/index.js';
import { Enclosures, type FileSender } from '../files/index.js';
import { agentNotFound } from './inbox-errors.js';
import { ItemsRepository } from './leasing/items.repository.js';
import { type Output, partsOfOutput } from './screening/sent-output.js';

/** The task that is answered, or an item of it. */
export type Answered = { agentId: string } & ({ taskId: string } | { itemId: string });

/** The files in what an agent says, or a person in its place. Its `raw` parts stay as they are. */
@Injectable()
export class AnswerFiles {
  constructor(
    private readonly agents: AgentDirectory,
    private readonly items: ItemsRepository,
    private readonly enclosures: Enclosures,
  ) {}

  async senderFor(answered: Answered): Promise<FileSender> {
    const agent = await this.agents.byId(answered.agentId);
    if (!agent) throw agentNotFound();
    return { agent, id: agent.id, answers: { anonymous: await this.items.isForAnonymous(answered) } };
  }

  /** Runs `say` with the output as the log takes it. */
  async around<Said extends Output, Result>(
    answered: Answered,
    given: Said,
    say: (stored: Said) => Promise<Result>,
  ): Promise<Result> {
    const all = partsOfOutput(given);
    if (!this.enclosures.namesStoredFiles(all)) return say(given);
    const files = await this.enclosures.of(await this.senderFor(answered), all);
    const parts = given.parts && files.stored(given.parts);
    const artifacts = given.artifacts?.map((artifact) => ({ ...artifact, parts: files.stored(artifact.parts) }));
    return files.around(() => say({ ...given, parts, artifacts }));
  }
}
