const FINISHED = ['COMPLETED', 'FAILED', 'CANCELED', 'REJECTED'];
export const MAX_ATTEMPTS = 2;

/** The rules of one task, with no storage or concurrency. Each move returns `ok`, or the reason of its refusal. */
export class TaskModel {
  state = 'SUBMITTED';
  history = [];
  /** The caller's unanswered messages. Only the first can be leased. */
  waiting = [];
  attempt = 0;
  leased = false;
  /** The lease that may still answer, which outlasts its time until the next one. */
  holder;
  paused = false;
  seen = false;
  lastAnswer;
  /** What the task completed with. */
  answer;
  /** The states of the answers that a calling agent gets. */
  told = [];
  /** Whether a person has the task. */
  takenOver = false;
  /** The orders to stop that wait in the agent's inbox. */
  notices = [];
  /** The message that ran out of attempts, until a person deals with it. */
  dead;
  /** The follow-ups that waited behind it, which are sent again with it. */
  behindDead = [];

  get finished() {
    return FINISHED.includes(this.state);
  }

  send(text) {
    if (this.paused) return 'AGENT_PAUSED';
    if (this.finished) return 'UNSUPPORTED_OPERATION';
    this.history.push(text);
    this.waiting.push(text);
    this.state = 'SUBMITTED';
    return 'ok';
  }

  /** Returns the lease, if there is anything to take. */
  lease() {
    if (this.paused || this.leased || this.takenOver || this.waiting.length === 0) return undefined;
    this.leased = this.seen = true;
    return (this.holder = { text: this.waiting[0], attempt: ++this.attempt });
  }

  reply(lease, state, text) {
    return this.#close(lease, text, () => {
      this.history.push(text);
      if (state === 'completed') this.lastAnswer = text;
      this.#become(this.waiting.length > 0 ? 'submitted' : state);
    });
  }

  ack(lease) {
    return this.#close(lease, 'ack', () => {
      if (this.waiting.length > 0) this.state = 'SUBMITTED';
      else this.#become('completed');
    });
  }

  progress(lease, text) {
    const refusal = this.#refusal(lease) ?? (this.paused ? 'AGENT_PAUSED' : undefined);
    if (refusal) return refusal;
    this.leased = true;
    if (text) this.state = 'WORKING';
    return 'ok';
  }

  release(lease, unstarted) {
    const refusal = this.#refusal(lease);
    if (refusal) return refusal;
    if (unstarted) this.attempt--;
    this.holder = undefined;
    this.lapse();
    return 'ok';
  }

  lapse() {
    this.leased = false;
    if (this.attempt < MAX_ATTEMPTS) return;
    [this.dead, ...this.behindDead] = this.waiting;
    this.#dropMessages();
    this.#become('failed');
  }

  cancel() {
    if (this.finished) return 'TASK_NOT_CANCELABLE';
    this.state = 'CANCELED';
    this.#dropMessages();
    this.#tellAgent('The caller canceled this task.');
    return 'ok';
  }

  takeOver() {
    if (this.finished) return 'TASK_FINISHED';
    if (this.waiting.length === 0) return 'NOTHING_WAITING';
    if (this.takenOver) return 'ok';
    if (this.leased) this.attempt--;
    Object.assign(this, { state: 'WORKING', takenOver: true, leased: false, holder: undefined });
    this.#tellAgent('A person has taken over this task.');
    return 'ok';
  }

  handBack() {
    if (!this.takenOver) return 'NOT_TAKEN_OVER';
    Object.assign(this, { state: 'SUBMITTED', takenOver: false, notices: [] });
    return 'ok';
  }

  /** Answers all that are waiting. `unread`: the person has seen none of them. */
  personReplies(state, text, unread) {
    if (this.finished) return 'TASK_FINISHED';
    if (unread && this.waiting.length > 0) return 'UNSEEN_MESSAGE';
    if (state === 'input-required' ? this.leased : !this.takenOver) this.#tellAgent('A person has answered this task.');
    this.history.push(text);
    if (state === 'completed') this.lastAnswer = text;
    this.#dropMessages();
    this.#become(state);
    return 'ok';
  }

  resend() {
    return this.dead && this.paused ? 'AGENT_PAUSED' : this.dismiss();
  }

  dismiss() {
    if (!this.dead) return 'NOT_FOUND';
    this.dead = undefined;
    return 'ok';
  }

  #dropMessages() {
    Object.assign(this, { waiting: [], attempt: 0, leased: false, holder: undefined, takenOver: false });
  }

  #tellAgent(text) {
    if (this.seen) this.notices.push(text);
  }

  #refusal(lease) {
    if (this.finished) return 'TASK_FINISHED';
    return lease === this.holder ? undefined : 'LEASE_LOST';
  }

  #close(lease, outcome, then) {
    if (lease.outcome === outcome) return 'ok';
    const refusal = this.#refusal(lease) ?? (this.paused ? 'AGENT_PAUSED' : undefined);
    if (refusal) return refusal;
    lease.outcome = outcome;
    this.waiting.shift();
    Object.assign(this, { holder: undefined, leased: false, attempt: 0 });
    then();
    return 'ok';
  }

  #become(state) {
    this.state = state.toUpperCase().replace('-', '_');
    if (state === 'completed') this.answer = this.lastAnswer;
    this.told.push(state);
  }
}
