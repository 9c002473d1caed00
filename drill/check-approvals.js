/**
 * The rules for one task of the agent whose messages and answers need approval. `noted(event)` gives the task's entries
 * in the ledger, and `said` is what its caller reads of the agent.
 */
export function checkApprovals(task, said, noted, must) {
  const cleared = noted('cleared');
  for (const { text, at, decision } of noted('leased')) {
    must(
      cleared.some((entry) => entry.message === text && entry.at <= at),
      'nothing held shown to the agent',
    );
    if (decision) must(decision === `May I answer ${task.id}?`, 'a decision reaches the item that asked');
  }

  const shown = JSON.stringify([task, noted('shown'), noted('notice')]);
  const isCleared = (text) => cleared.some(({ answer }) => answer === text);
  must(said.every(isCleared) && !shown.includes('May I'), 'nothing held shown to the caller');
  for (const { text, taken } of noted('replied')) {
    must(isCleared(text) || !shown.includes(text), 'nothing held shown to the caller');
    const wasRead = cleared.some(({ original }) => original === text);
    if (task.status.state !== 'TASK_STATE_CANCELED')
      must(wasRead === taken, taken ? 'no accepted answer lost' : 'no refused answer stored');
  }
}
