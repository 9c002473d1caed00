import { answerOf, api, type Schemas } from '../../api/client.js';

type Request = Schemas['BulkRequest'];

const call = (handle: string, body: Request) =>
  answerOf(api.POST('/api/v1/agents/{handle}/tasks/bulk', { params: { path: { handle } }, body }));

/** The server does a stretch at a time. This goes on to the end, and never past what was there at the first look. */
export async function runBulk(handle: string, request: Request, onProgress?: (count: number) => void) {
  let last = await call(handle, request);
  let { count } = last;
  onProgress?.(count);
  while (last.more) {
    const cursor = last.nextCursor;
    last = await call(handle, { ...request, asOf: last.asOf, cursor: cursor ?? undefined });
    count += last.count;
    onProgress?.(count);
    if (last.count === 0 && last.nextCursor === cursor) break;
  }
  return { count, asOf: last.asOf, problem: last.problems[0]?.message };
}
