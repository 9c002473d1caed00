import { useState } from 'react';
import type { Draft } from '../api/drafts.js';
import { useAction } from '../api/use-action.js';
import { announce } from './announce.js';
import { makeMove, type Move, outcomeOf } from './moves.js';
import { decisionOf, type TaskProps, type Thread } from './thread.js';

interface Attempt {
  move: Move;
  /** The draft that went into it, as it stood. */
  from?: { draft: Draft; text: string };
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
  const [read, setRead] = useState<Thread>();
  const movedOn = read !== undefined && hasMovedOn(read, task);
  if (!movedOn && read !== task) setRead(task);

  const action = useAction(({ move }: Attempt) => makeMove(agent, task, move), {
    onDone(refusal, { move, from }) {
      if (refusal !== null) return;
      announce(outcomeOf(move));
      from?.draft.forget(from.text);
      if (move.verb !== 'take-over' && !from?.draft.read()) onDealtWith?.();
    },
  });
  const overtaken = movedOn && !action.isPending;
  return {
    shown: movedOn ? read : task,
    overtaken,
    refusal: action.data,
    blocked: movedOn || action.isPending,
    make(move: Move, from?: Attempt['from']) {
      // This is called once the thread has been read again, so it shows the move.
      action.mutate({ move, from }, { onSuccess: (refusal) => refusal === null && setRead(undefined) });
    },
    takeNote() {
      action.reset();
      setRead(undefined);
    },
  };
}
