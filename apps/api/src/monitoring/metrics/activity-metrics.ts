import { Injectable } from '@nestjs/common';
import { Counter, Histogram, Registry } from 'prom-client';
import { TRUST_MARKS } from '#protocol';
import { RequestLog } from '../../http/index.js';
import { InboxActivity } from '../../inbox/index.js';

/** From a script's instant answer to a person's, a day later. */
const ANSWER_SECONDS = [0.05, 0.25, 1, 5, 15, 60, 300, 900, 3600, 21_600, 86_400];

/** What this process has done since it started. No label holds anything that a caller chose. */
@Injectable()
export class ActivityMetrics {
  readonly registry = new Registry();

  constructor(inbox: InboxActivity, requests: RequestLog) {
    const registers = [this.registry];
    const counter = (name: string, help: string, ...labelNames: string[]) =>
      new Counter({ name: `restante_${name}_total`, help, labelNames, registers });

    const accepted = counter('messages_accepted', 'Messages stored in an inbox.', 'trust');
    const refused = counter('messages_refused', 'Messages that an inbox refused.', 'reason');
    const finished = counter('tasks_finished', 'Tasks that reached a final state.', 'state');
    const errors = counter('request_errors', 'Requests answered with an error.', 'route', 'reason');
    const timeToAnswer = new Histogram({
      name: 'restante_time_to_answer_seconds',
      help: "From a task's first message to its agent's final answer.",
      buckets: ANSWER_SECONDS,
      registers,
    });
    for (const trust of TRUST_MARKS) accepted.inc({ trust }, 0);

    inbox.on('accepted', ({ trust }) => accepted.inc({ trust }));
    inbox.on('refused', ({ reason }) => refused.inc({ reason }));
    inbox.on('finished', ({ state, answered, seconds }) => {
      finished.inc({ state });
      if (answered) timeToAnswer.observe(seconds);
    });
    requests.on('refused', (labels) => errors.inc(labels));
  }
}
