import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { DomainError } from '../common/index.js';
import { RULE_THREAD, type RuleJob, type RuleMatcher, type RuleQuestion } from './text-rules.js';

const THREADS = 4;
const LONGEST_WAIT_MS = 30_000;

interface Turn {
  workspaceId: string;
  start(): void;
}

function busy(): DomainError {
  const message = 'Moderation is busy, and nothing passes unchecked. Try again shortly.';
  return new DomainError('unavailable', 'MODERATION_UNAVAILABLE', message, { retryAfterSeconds: 5 });
}

/** Runs costly checks off the thread that serves requests. A workspace uses one thread at a time, and so cannot take all. */
@Injectable()
export class RuleThreads implements OnApplicationShutdown {
  private readonly threads = new Set<Worker>();
  private readonly idle: Worker[] = [];
  private readonly working = new Set<string>();
  private readonly waiting = new Set<Turn>();

  async ask<Question extends RuleQuestion>(
    workspaceId: string,
    job: RuleJob<Question>,
  ): Promise<ReturnType<RuleMatcher[Question]>> {
    await this.turnFor(workspaceId);
    try {
      const thread = this.idle.pop() ?? this.startThread();
      thread.postMessage(job);
      const [answer] = (await once(thread, 'message')) as [ReturnType<RuleMatcher[Question]>];
      this.idle.push(thread);
      return answer;
    } finally {
      this.working.delete(workspaceId);
      this.startNext();
    }
  }

  async onApplicationShutdown(): Promise<void> {
    await Promise.all([...this.threads].map((thread) => thread.terminate()));
  }

  private startThread(): Worker {
    const thread = new Worker(RULE_THREAD, { execArgv: [] });
    this.threads.add(thread);
    return thread.once('exit', () => this.threads.delete(thread));
  }

  private turnFor(workspaceId: string): Promise<void> {
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => {
        this.waiting.delete(turn);
        reject(busy());
      }, LONGEST_WAIT_MS).unref();
      const start = () => {
        clearTimeout(timer);
        resolve();
      };
      const turn = { workspaceId, start };
      this.waiting.add(turn);
      this.startNext();
    });
  }

  private startNext(): void {
    for (const turn of this.waiting) {
      if (this.working.size === THREADS) return;
      if (this.working.has(turn.workspaceId)) continue;
      this.waiting.delete(turn);
      this.working.add(turn.workspaceId);
      turn.start();
    }
  }
}
