import { useState } from 'react';
import { isUnanswered } from '../api/client.js';
import type { Draft } from '../api/drafts.js';
import { useAction } from '../api/use-action.js';
import { forgetUploads } from '../files/attachments.js';
import { textBeside } from '../files/file-list.js';
import { announce } from './announce.js';
import { makeMove, type Move, outcomeOf } from './moves.js';
import { decisionOf, type TaskProps, type Thread, type ThreadEvent, whoActed } from './thread.js';

interface Attempt {
  move: Move;
  /** The draft that went into it, as it stood, and the one that holds its files. */
  from?: { draft: Draft; text: string; filesDraft: Draft };
}

function forgetSent({ move, from }: Attempt): void {
  from?.draft.forget(from.text);
  if (from && move.verb === 'reply') forgetUploads(from.filesDraft, move.files ?? []);
}

export type Moves = ReturnType<typeof useMoves>;

const lastMessage = ({ events }: Thread) => events.findLast(({ author }) => author === 'caller')?.seq;

/** Whether what waited in `read` is no longer what waits. */
function hasMovedOn(read: Thread, task: Thread): boolean {
  if (!read.held) return false;
  if (!decisionOf(read)) return !task.held;
  const { reason, since } = read.held;
  return task.held?.reason !== reason || task.held.since !== since || lastMessage(task) !== lastMessage(read);
}

/**
 * A person's moves on the open task. When what waits changes by any other hand, `shown` stays as it was and nothing can
 * be sent, until the person has taken note. `onDealtWith` is told of a move that leaves nothing to do here.
 */
export function useMoves({ agent, task }: TaskProps, onDealtWith?: () => void) {
  const action = useAction(({ move }: Attempt) => makeMove(agent, task, move), {
    onDone(refusal, { move, from }) {
      if (refusal !== null) return;
      announce(outcomeOf(move));
      forgetSent({ move, from });
      if (move.verb !== 'take-over' && !from?.draft.read()) onDealtWith?.();
    },
  });
  const [read, setRead] = useState<Thread>();
  const inDoubt = action.isPending || isUnanswered(action.error);
  const movedOn = read !== undefined && (hasMovedOn(read, task) || (inDoubt && whoActed(read, task) !== undefined));
  if (!movedOn && read !== task) setRead(task);

  // A move counts as made once the thread has been read again, and what it changed there is no news.
  const [madeAt, setMadeAt] = useState(0);
  if (action.data === null && action.submittedAt !== madeAt) {
    setMadeAt(action.submittedAt);
    setRead(task);
  }

  const overtaken = movedOn && !action.isPending;
  return {
    shown: movedOn ? read : task,
    overtaken,
    refusal: action.data,
    // Once the thread shows what became of a move, its lost response no longer matters.
    problem: overtaken && inDoubt ? undefined : action.problem,
    setProblemPlace: action.setProblemPlace,
    blocked: movedOn || action.isPending,
    make: (move: Move, from?: Attempt['from']) => action.mutate({ move, from }),
    takeNote() {
      const attempt = action.variables;
      const news = task.events.slice(read?.events.length);
      const isOwn = ({ operator, text, files }: ThreadEvent) =>
        operator && textBeside(text ?? '', files).trim() === attempt?.from?.text.trim();
      if (attempt && news.some(isOwn)) forgetSent(attempt);
      action.reset();
      setRead(undefined);
    },
  };
}
