import { errorMessage, RestanteError } from './errors.js';
import { FileExchange } from './files/file-exchange.js';
import { openFile, type OutgoingFile } from './files/outgoing.js';
import { inlineFile, type ReceivedFile } from './files/received.js';
import type { ApiSchemas, BulkRequest, BulkResult, TaskFilter, TaskSummary, Thread } from './management-types.js';
import { agentPath, segment, withQuery } from './paths.js';
import type { Method, Transport } from './transport.js';

const PAGE = 200;

type Words<Body extends { text: string }> = Pick<Body, 'text'> & Partial<Body>;

const taskPath = (agent: string, id: string) => `${agentPath(agent)}/tasks/${segment(id)}`;

/** The tasks in an agent's inbox, as its operators work them. */
export class TasksApi {
  constructor(private readonly transport: Transport) {}

  /** Newest first. Unlike other lists it stops at `limit`, since an inbox may hold millions. */
  async list(agent: string, filter: TaskFilter = {}, limit = 50): Promise<TaskSummary[]> {
    const tasks: TaskSummary[] = [];
    let cursor: string | undefined;
    do {
      const query = { ...filter, cursor, limit: Math.min(limit - tasks.length, PAGE) };
      const page = await this.call<{ items: TaskSummary[]; nextCursor: string | null }>(
        'GET',
        withQuery(`${agentPath(agent)}/tasks`, query),
      );
      tasks.push(...page.items);
      cursor = page.nextCursor ?? undefined;
    } while (cursor && tasks.length < limit);
    return tasks;
  }

  get(agent: string, id: string): Promise<Thread> {
    return this.call('GET', taskPath(agent, id));
  }

  /** Every file of a thread, once. */
  filesOf({ events }: Thread): ReceivedFile[] {
    const files = new Map(events.flatMap((event) => event.files).map((file) => [`${file.url} ${file.filename}`, file]));
    const exchange = new FileExchange(this.transport);
    return [...files.values()].map((file) =>
      file.url.startsWith('data:') ? inlineFile({ ...file, raw: file.url.split(',')[1] }) : exchange.stored(file),
    );
  }

  /** Returns the part to put in a reply's `files`. */
  async upload(agent: string, id: string, file: OutgoingFile): Promise<ApiSchemas['UploadedPart']> {
    return this.transport.upload(`/api/v1${taskPath(agent, id)}/files`, await openFile(file));
  }

  takeOver(agent: string, id: string): Promise<void> {
    return this.call('POST', `${taskPath(agent, id)}/take-over`);
  }

  reply(agent: string, id: string, reply: Words<ApiSchemas['OperatorReply']>): Promise<void> {
    return this.call('POST', `${taskPath(agent, id)}/reply`, reply);
  }

  approve(agent: string, id: string, approval: ApiSchemas['Approval'] = {}): Promise<void> {
    return this.call('POST', `${taskPath(agent, id)}/approve`, approval);
  }

  handBack(agent: string, id: string, decision: ApiSchemas['HandBack'] = {}): Promise<void> {
    return this.call('POST', `${taskPath(agent, id)}/hand-back`, decision);
  }

  /** Calls until all is done. If a later call is refused, it returns what was done, with `more` and the cause. */
  async bulk(agent: string, request: BulkRequest): Promise<BulkResult> {
    const once = (body: BulkRequest) => this.call<BulkResult>('POST', `${agentPath(agent)}/tasks/bulk`, body);
    let total: BulkResult = await once(request);
    while (total.more) {
      let next: BulkResult;
      try {
        next = await once({ ...request, asOf: total.asOf, cursor: total.nextCursor ?? undefined });
      } catch (error) {
        if (!(error instanceof RestanteError)) throw error;
        return { ...total, stoppedBy: { code: error.code, message: errorMessage(error) } };
      }
      const isStuck = next.count === 0 && next.nextCursor === total.nextCursor;
      total = sum(total, next, request);
      if (isStuck) break;
    }
    return total;
  }

  /** How many open tasks such a time limit would fail now. */
  async countExpiring(agent: string, taskTtlSeconds: number): Promise<number> {
    const path = withQuery(`${agentPath(agent)}/expiring`, { taskTtlSeconds });
    return (await this.call<ApiSchemas['CountView']>('GET', path)).count;
  }

  private call<T = void>(method: Method, path: string, body?: unknown): Promise<T> {
    return this.transport.call<T>(method, `/api/v1${path}`, { body });
  }
}

function sum(earlier: BulkResult, next: BulkResult, { ids }: BulkRequest): BulkResult {
  const count = earlier.count + next.count;
  // A later call skips those of the IDs that an earlier one has done.
  if (ids) return { ...next, count, skipped: new Set(ids).size - count, problems: earlier.problems };
  return { ...next, count, skipped: earlier.skipped + next.skipped, problems: [...earlier.problems, ...next.problems] };
}
