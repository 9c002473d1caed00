import { setTimeout as delay } from 'node:timers/promises';
import { digestFiles, fileFor, inlinePart, upload } from './files.js';
import { asksBack, isFinished } from './tasks.js';
import { callAgent, VERSIONS } from './versions.js';

/** The caller of one drawn task, who notes all that the server tells it. */
export class Errand {
  #latest;
  #line;
  #address;
  #push;

  constructor({ line, parties, receiver }, drawn) {
    this.drawn = drawn;
    this.#line = line;
    const { agent, caller, version, pushes } = drawn;
    this.#address = { handle: parties[agent].handle, token: parties[caller]?.token, version };
    this.#push = pushes ? { url: `${receiver.url}/push` } : undefined;
  }

  /** Resolves once the message is accepted or refused, and its wait is over. */
  async send() {
    const { key, plan } = this.drawn;
    this.#latest = await this.#write({ messageId: key }, `${plan} ${key}`, this.#push);
    this.taskId = this.#latest?.id;
  }

  /** Resolves once the task is finished. */
  async follow() {
    const { key, plan } = this.drawn;
    let task = this.#latest;
    this.#latest = undefined;
    if (plan === 'cancel') {
      await delay(Math.random() * 300);
      task = (await this.#call('cancel')) ?? task;
    }
    for (let pause = 500, answered = false; task && !isFinished(task);) {
      if (asksBack(task) && !answered) {
        answered = true;
        const followedUp = await this.#write({ messageId: `${key}+`, taskId: this.taskId }, `answer ${key}`);
        task = followedUp ?? (await this.#call('cancel')) ?? task;
      } else {
        await delay(pause);
        pause = Math.min(pause * 2, 3000);
        task = await this.#call('get');
      }
    }
  }

  /** The task over 1.0, with its files' digests. */
  async readStored() {
    const { task } = await callAgent(this.#line, { ...this.#address, version: '1.0' }, 'get', { id: this.taskId });
    return task && this.#withDigests(task);
  }

  async #write(fields, text, push) {
    const { drawn } = this;
    const { messageId } = fields;
    const { waits, version } = drawn;
    const file = drawn.file && fileFor(text);
    const parts = [{ text }, ...(file ? [await this.#partFor(file)] : [])];
    const params = VERSIONS[version].sendParams({ ...fields, parts }, { waits, push });
    let wasCut = false;
    const how = drawn.caller === 'anonymous' ? 'once' : 'insist';
    const address = { ...this.#address, how, onCut: () => (wasCut = true) };
    const { task, error, startedAt } = await callAgent(this.#line, address, 'send', params);
    const event = task ? 'accepted' : error ? 'refused' : 'unanswered';
    const reason = error?.data?.[0].reason;
    this.#line.note({ event, ...drawn, messageId, text, digest: file?.digest, taskId: task?.id, wasCut, reason });
    if (task) await this.#saw(task, waits ? { messageId, startedAt, endedAt: Date.now() } : undefined);
    return task;
  }

  async #partFor(file) {
    if (this.drawn.file === 'inline') return inlinePart(file);
    const { handle, token } = this.#address;
    return (await upload(this.#line, `/a/${handle}`, token, file)) ?? inlinePart(file);
  }

  async #call(verb) {
    const { task } = await callAgent(this.#line, this.#address, verb, { id: this.taskId });
    if (task) await this.#saw(task);
    return task;
  }

  /** Notes a finished task, and whatever a `wait` ended with. As JSON, which takes less memory. */
  async #saw(task, wait) {
    if (!wait && !isFinished(task)) return;
    const json = JSON.stringify(await this.#withDigests(task));
    const { version } = this.drawn;
    this.#line.note({ event: 'shown', taskId: task.id, state: task.status.state, json, version, wait });
  }

  async #withDigests(task) {
    await digestFiles(this.#line, [task.status.message, task.history, task.artifacts].flat());
    return task;
  }
}
