import { fork } from 'node:child_process';
import { once } from 'node:events';
import { noteIn } from './ledger.js';

/** An agent as a process that can be killed, and a subject for `Supervised`. Its `script` calls `joinDrill`. */
export function forkedAgent(script, scratch, settings) {
  const env = { TMPDIR: scratch, DRILL_AGENT: JSON.stringify({ ...settings, scratch }) };
  return {
    async start() {
      // Without the drill's loader for TypeScript, which it does not need.
      this.child = fork(new URL(script, import.meta.url), { env, execArgv: [] });
      this.exited = once(this.child, 'exit').then(([code]) => code);
      await Promise.race([once(this.child, 'message'), this.exited]);
    },
  };
}

/** In the agent's process: its settings, and `note` for the ledger. */
export function joinDrill() {
  const { scratch, ...settings } = JSON.parse(process.env.DRILL_AGENT);
  process.on('disconnect', () => process.exit());
  process.send('started');
  return { ...settings, note: noteIn(scratch) };
}
