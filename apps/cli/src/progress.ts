import type { Command } from 'commander';
import { wantsJson } from './output.js';

const WIDTH = 30;
const REDRAW_MS = 100;

/** One line on a terminal's standard error, redrawn in place. Elsewhere, and with `--json`, it shows nothing. */
export class ProgressBar {
  private readonly shown: boolean;
  private drawnAt = 0;

  constructor(command: Command) {
    this.shown = process.stderr.isTTY && !wantsJson(command);
  }

  say(text: string): void {
    // A line that wrapped could not be redrawn.
    if (this.shown) process.stderr.write(`\r${text.slice(0, (process.stderr.columns || 80) - 1)}\x1b[K`);
  }

  rows(label: string): (done: number, total: number) => void {
    return (done, total) => {
      if (done < total && Date.now() - this.drawnAt < REDRAW_MS) return;
      this.drawnAt = Date.now();
      const share = Math.min(done / total, 1);
      const bar = '#'.repeat(Math.floor(share * WIDTH)).padEnd(WIDTH, '-');
      this.say(`${label} [${bar}] ${Math.floor(share * 100)}% of ${total.toLocaleString('en')} rows`);
    };
  }

  clear(): void {
    this.say('');
  }
}
