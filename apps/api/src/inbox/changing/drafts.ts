import { fileIdsIn } from '../../files/index.js';
import { partsOfEvent } from '../../tasks/index.js';
import { taskFinished } from '../inbox-errors.js';
import type { NoticeItem } from '../notice.js';
import { ItemDraft, type LockedItem } from './item-draft.js';
import { type LockedTask, TaskDraft } from './task-draft.js';

export interface LockedRows {
  now: string;
  tasks: LockedTask[];
  items: LockedItem[];
}

const jsonOrNull = (value: unknown) => (value === null ? null : JSON.stringify(value));

/** The tasks and items that one transaction holds locked, with what is to be changed in them. */
export class Drafts {
  readonly now: Date;
  readonly tasks: TaskDraft[];
  private readonly items: ItemDraft[];
  private readonly notices: NoticeItem[] = [];

  constructor(rows: LockedRows) {
    this.now = new Date(rows.now);
    this.items = rows.items.map((row) => new ItemDraft(row));
    const messages = this.items.filter(({ row }) => row.kind === 'message');
    this.tasks = rows.tasks.map(
      (row) =>
        new TaskDraft(
          row,
          messages.filter((item) => item.row.taskId === row.id),
        ),
    );
  }

  task(id: string): TaskDraft | undefined {
    return this.tasks.find((task) => task.row.id === id);
  }

  /** Throws if it is finished or gone. */
  openTask(id: string): TaskDraft {
    const task = this.task(id);
    if (!task?.isOpen) throw taskFinished();
    return task;
  }

  item(id: string): ItemDraft | undefined {
    return this.items.find((item) => item.row.id === id);
  }

  /** The task that an item asks its agent to work on. An answer or a cancel has none. */
  taskOf(item: ItemDraft): TaskDraft | undefined {
    return item.row.kind === 'message' ? this.task(item.row.taskId) : undefined;
  }

  /** Adding the same ID twice adds one item. */
  addNotice(item: NoticeItem): void {
    this.notices.push(item);
  }

  /** The argument of `write_task_changes`, or undefined if there is nothing to do. */
  toWrite(): object | undefined {
    const tasks = this.tasks.filter((task) => task.events.length > 0);
    const items = this.items.filter((item) => item.changed);
    const notices = [...this.notices, ...this.tasks.flatMap((task) => task.notices)];
    const wakes = this.wakes(notices);
    if (tasks.length + items.length + wakes.length === 0) return undefined;
    return {
      tasks: tasks.map((task) => task.toWrite()),
      events: tasks.flatMap(({ row, events }) =>
        events.map((event) => ({
          ...event,
          taskId: row.id,
          message: jsonOrNull(event.message),
          artifacts: jsonOrNull(event.artifacts),
          withheld: event.withheld && JSON.stringify(event.withheld),
          aside: event.aside && JSON.stringify(event.aside),
        })),
      ),
      files: tasks.flatMap(({ row, events }) => {
        const ids = fileIdsIn(events.flatMap(partsOfEvent));
        return ids.length > 0 ? { taskId: row.id, ids } : [];
      }),
      items: items.map((item) => item.toWrite()),
      health: items.flatMap(({ row: { id, agentId }, health }) =>
        health ? { id, agentId, ...(typeof health === 'string' ? { outcome: health } : health) } : [],
      ),
      notices: notices.map((item) => ({ ...item, notice: JSON.stringify(item.notice) })),
      answers: tasks.flatMap(({ row, answers }) =>
        answers.map((answer) => ({
          agentId: answer.item.agentId,
          workspaceId: row.agent.workspaceId,
          taskId: row.id,
          payload: JSON.stringify(answer),
        })),
      ),
      wakes,
    };
  }

  private wakes(notices: NoticeItem[]): { agentId: string; itemIds: string[] }[] {
    const byAgent = new Map<string, string[]>();
    const wake = (agentId: string, itemIds: string[]) =>
      byAgent.set(agentId, [...(byAgent.get(agentId) ?? []), ...itemIds]);
    for (const { id, agentId } of notices) wake(agentId, [id]);
    // A poll skips locked rows, so it must look again even at a ready item that did not change.
    for (const { row, changed } of this.items) if (row.state === 'ready') wake(row.agentId, changed ? [row.id] : []);
    return [...byAgent].map(([agentId, itemIds]) => ({ agentId, itemIds }));
  }
}
