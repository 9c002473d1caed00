import { setTimeout as delay } from 'node:timers/promises';
import { message } from '../test/support/agent.js';
import { isFinished } from './check.js';

const PLANS = { answer: 60, progress: 10, ask: 10, cancel: 8, reject: 3, release: 3, forget: 3, dawdle: 2, ignore: 1 };
/** The agent asks its operator, or the operator turns the message down. */
const GUARDED_PLANS = { ...PLANS, answer: 30, consult: 20, spam: 10 };
const CALLERS = { member: 3, guest: 2, desk: 4, anonymous: 1 };
const AGENTS = { polling: 15, guarded: 4, hooked: 3, limited: 6, command: 1, hosted: 1 };
/** These follow no plan: they answer whatever comes. */
const UNPLANNED = ['command', 'hosted'];

/** Draws one task: who sends it, to whom, and what then happens to it. */
export function drawTask(dice, key) {
  const [caller, agent] = [dice.weighted(CALLERS), dice.weighted(AGENTS)];
  const plans = agent === 'guarded' ? GUARDED_PLANS : PLANS;
  // An anonymous send cannot be repeated safely, so its task must be able to end without its caller.
  const plan = caller === 'anonymous' || UNPLANNED.includes(agent) ? 'answer' : dice.weighted(plans);
  return { key, caller, agent, plan, pushes: caller !== 'anonymous' && dice.between(0, 1) < 0.05 };
}

/** A caller that notes all that the server tells it. */
export class Errand {
  constructor(stage, task) {
    Object.assign(this, task, { stage, line: stage.line, token: stage.parties[task.caller]?.token });
  }

  /** Resolves once the message is accepted or refused. */
  async send() {
    const url = `${this.stage.receiver.url}/push`;
    const configuration = this.pushes ? { taskPushNotificationConfig: { url } } : undefined;
    this.taskId = await this.#write({ messageId: this.key }, `${this.plan} ${this.key}`, configuration);
  }

  /** Resolves once the task is finished. */
  async follow() {
    if (this.plan === 'cancel') {
      await delay(Math.random() * 300);
      this.#saw((await this.#rpc('CancelTask', { id: this.taskId })).result);
    }
    for (let pause = 300, answered = false; ; pause = Math.min(pause * 2, 3000)) {
      await delay(pause);
      const task = await this.read(0);
      if (!task || this.#saw(task)) return;
      if (task.status.state === 'TASK_STATE_INPUT_REQUIRED' && !answered) {
        answered = true;
        const followUp = { messageId: `${this.key}+`, taskId: this.taskId };
        if (!(await this.#write(followUp, `answer ${this.key}`))) await this.#rpc('CancelTask', { id: this.taskId });
      }
    }
  }

  async read(historyLength) {
    return (await this.#rpc('GetTask', { id: this.taskId, historyLength })).result;
  }

  async #write(fields, text, configuration) {
    const { caller, agent, plan, pushes } = this;
    const params = { message: message(text, fields), configuration };
    const answer = await this.#rpc('SendMessage', params, caller === 'anonymous' ? 'once' : 'insist');
    const taskId = answer?.result?.task.id;
    const event = taskId ? 'accepted' : answer ? 'refused' : 'unanswered';
    const reason = answer?.error?.data[0].reason;
    this.line.note({ event, messageId: fields.messageId, text, taskId, caller, agent, plan, pushes, reason });
    return taskId;
  }

  #saw(task) {
    if (!task || !isFinished(task.status.state)) return false;
    this.line.note({ event: 'finished', taskId: task.id, status: task.status });
    return true;
  }

  async #rpc(method, params, how = 'insist') {
    const path = `/a/${this.stage.parties[this.agent].handle}`;
    return (await this.line[how](path, this.token, { jsonrpc: '2.0', id: 1, method, params }))?.body;
  }
}
