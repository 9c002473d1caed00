import { promptWithHistory, type Job } from '#client';
import { hopBefore, isFile, type ItemFile, type Message, type Part, type TaskStatus } from '#protocol';
import { asAnswerTo } from './adk-questions.js';

export interface RelayJob extends Omit<Job, 'files' | 'upload' | 'attach'> {
  files?: (ItemFile & { read(): Promise<Uint8Array> })[];
  upload(file: { filename: string; mediaType?: string; content: Uint8Array }): Promise<Part>;
  /** How far down its chain the task is, where that is known. */
  hop?: number;
  /** Is called before each new message leaves, and throws to keep it back. */
  vet?: (withHistory: boolean) => Promise<void>;
}

export interface Destination {
  taskId?: string;
  contextId?: string;
  /** Whether the downstream server lacks the earlier turns. */
  withHistory: boolean;
  /** The status that the message answers. */
  question?: TaskStatus;
}

export interface Manner {
  /** Whether messages from outside are framed. */
  frame: boolean;
  /** Whether the server is another party's. */
  abroad: boolean;
}

/** A message without the bytes of its files. `fileAt` gives each of the job's files its place among the parts. */
export interface Outgoing {
  message: Message;
  fileAt: (number | null)[];
}

/** An item that a person hands back keeps its ID. Downstream it must be a new message, or the old answer would come again. */
export function asNewRound(job: RelayJob): RelayJob {
  return job.round === undefined ? job : { ...job, id: `${job.round}-${job.id}` };
}

/** The message for the downstream server. None of the sender's IDs go along, since there all senders are one caller. */
export function downstreamMessage(job: RelayJob, to: Destination, { frame, abroad }: Manner): Outgoing {
  const { taskId, contextId, withHistory, question } = to;
  const asSent = job.trust === 'team' || !frame;
  const places: Part[] = [];
  const own = job.message.parts.map((part) => {
    if (part.url === undefined || !job.files?.some(({ url }) => url === part.url)) return part;
    const place = { ...part, url: undefined, raw: '' };
    places[job.files.findIndex(({ url }, index) => url === part.url && !places[index])] = place;
    return place;
  });
  let parts = asSent ? own : [{ text: job.prompt }, ...own.filter(isFile)];
  if (withHistory && job.history.length > 0) {
    const text = promptWithHistory(asSent ? { ...job, trust: 'team', conversation: [] } : job);
    parts = [{ text }, ...own.filter(isFile)];
  }
  // Most servers give their model only the parts. A program should go by the metadata, which no sender can write.
  if (job.person?.note) parts = [...parts, { text: `[A note from your operator]\n${job.person.note}` }];
  parts = asAnswerTo(question, parts);
  const hop = Math.max(job.hop ?? 1, hopBefore(job.message) + 1);
  // An anonymous task's ID is the key to it.
  const restante = {
    // A JWT's subject is often a person's name or email.
    from: abroad ? { ...job.from, subject: undefined, guestId: undefined } : job.from,
    trust: job.trust,
    taskId: abroad ? undefined : job.taskId,
    person: job.person,
    hop,
  };
  const metadata = { ...(asSent ? job.message.metadata : undefined), restante };
  return {
    message: { messageId: job.id, role: 'ROLE_USER', parts, taskId, contextId, metadata },
    fileAt: Array.from(places, (place) => parts.indexOf(place)),
  };
}
