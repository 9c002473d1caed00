import { type ManagementApi, RestanteError } from '#client';
import { isId } from '#protocol';

const SHOWN_LENGTH = 8;
const ID_START = /^[0-9a-f]{8}[0-9a-f-]{0,27}$/;
/** A search for the start of an ID also finds tasks that merely quote it. */
const SEARCHED = 1000;

export const shortId = (id: string) => id.slice(0, SHOWN_LENGTH);

export const isIdStart = (typed: string) => ID_START.test(typed.trim().toLowerCase());

/** The task that an ID names, or the start of one, as lists print it. */
export async function wholeId(manage: ManagementApi, agent: string, typed: string): Promise<string> {
  const start = typed.trim().toLowerCase();
  if (isId(start)) return start;
  if (!isIdStart(start)) {
    throw new RestanteError(
      'INVALID_REQUEST',
      `"${typed}" is not a task's ID, nor ${SHOWN_LENGTH} or more of its first characters.`,
    );
  }
  const fitting = (ids: string[]) => [...new Set(ids.filter((id) => id.startsWith(start)))];
  let ids = fitting((await manage.tasks.list(agent, { q: start }, SEARCHED)).map(({ id }) => id));
  // A failed answer belongs to a task that is in another agent's inbox.
  if (ids.length === 0) ids = fitting((await manage.deadItems.list(agent)).map(({ taskId }) => taskId));
  const [id, other] = ids;
  if (id === undefined)
    throw new RestanteError('NOT_FOUND', `No task of this agent has an ID that starts with ${start}.`);
  if (other !== undefined) throw new RestanteError('AMBIGUOUS_ID', `${start} could be ${ids.join(' or ')}.`);
  return id;
}
