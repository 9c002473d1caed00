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
  /** The first waiting message's lease, if that ended with a held answer or a question. */
  endedLease;
  paused = false;
  seen = false;
  lastAnswer;
  /** What the task completed with. */
  answer;
  /** The states of the answers that a calling agent gets. */
  told = [];
  /** Whether a person has the task. */
  takenOver = false;
  approvesMessages = false;
  approvesAnswers = false;
  /** Why a person has the first waiting message, unless it only awaits approval. */
  hold;
  heldAnswer;
  /** What a person has told the agent about the first waiting message. */
  person;
  /** The messages that the agent must not see, and those that it has leased or that a person has let through. */
  unapproved = [];
  cleared = [];
  /** The words of the agent and its operators that the caller must not see. */
  unsaid = [];
  /** The orders to stop that wait in the agent's inbox. */
  notices = [];
  /** The message that ran out of attempts, until a person deals with it. */
  dead;
  /** The follow-ups that waited behind it, which are sent again with it. */
  behindDead = [];

  get finished() {
    return FINISHED.includes(this.state);
  }

  get heldFor() {
    return this.hold ?? (this.#firstUnapproved < 0 ? undefined : 'approve-message');
  }

  /** The waiting messages that come before anything that a person holds. */
  get shownToAgent() {
    if (this.hold) return [];
    return this.#firstUnapproved < 0 ? this.waiting : this.waiting.slice(0, this.#firstUnapproved);
  }

  get #firstUnapproved() {
    return this.waiting.findIndex((text) => this.unapproved.includes(text));
  }

  send(text) {
    if (this.paused) return 'AGENT_PAUSED';
    if (this.finished) return 'UNSUPPORTED_OPERATION';
    this.history.push(text);
    this.waiting.push(text);
    if (this.approvesMessages) this.unapproved.push(text);
    if (this.takenOver) this.hold = 'reply';
    this.state = this.hold ? 'WORKING' : 'SUBMITTED';
    return 'ok';
  }

  switchMessages() {
    this.approvesMessages = !this.approvesMessages;
    if (!this.approvesMessages) return;
    const before = this.#firstUnapproved;
    this.unapproved.push(...this.waiting.filter((text) => ![...this.cleared, ...this.unapproved].includes(text)));
    if (!this.hold && this.#firstUnapproved !== before) this.state = 'SUBMITTED';
  }

  /** Returns the lease, if there is anything to take. */
  lease() {
    if (this.paused || this.leased || this.shownToAgent.length === 0) return undefined;
    this.cleared.push(this.waiting[0]);
    this.#forgetEndedLease();
    this.leased = this.seen = true;
    return (this.holder = { text: this.waiting[0], attempt: ++this.attempt, person: this.person });
  }

  reply(lease, state, text) {
    return this.#endLease(lease, text, () => {
      if (!this.approvesAnswers) return this.#say(state, text);
      this.#holdWith('approve-answer', text);
      this.heldAnswer = { state, text };
    });
  }

  ack(lease) {
    return this.#endLease(lease, 'ack', () => {
      this.#nextMessage();
      if (this.waiting.length > 0) this.state = 'SUBMITTED';
      else this.#become('completed');
    });
  }

  askPerson(lease, text) {
    return this.#endLease(lease, text, () => this.#holdWith('question', text));
  }

  progress(lease, text) {
    const refusal = this.#refusal(lease) ?? (this.paused ? 'AGENT_PAUSED' : undefined);
    if (refusal) return refusal;
    this.leased = true;
    if (text && this.approvesAnswers) this.unsaid.push(text);
    if (text && !(this.approvesAnswers && this.heldFor)) this.state = 'WORKING';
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
    if (this.takenOver) return 'ok';
    if (this.leased) this.attempt--;
    Object.assign(this, { takenOver: true, leased: false, holder: undefined, heldAnswer: undefined });
    if (this.waiting.length > 0) Object.assign(this, { state: 'WORKING', hold: 'taken-over' });
    this.#forgetEndedLease();
    this.#tellAgent('A person has taken over this task.');
    return 'ok';
  }

  handBack(person) {
    if (this.finished || !(this.hold || this.takenOver)) return 'NOT_TAKEN_OVER';
    if (this.hold) Object.assign(this, { state: 'SUBMITTED', person });
    Object.assign(this, { takenOver: false, hold: undefined, heldAnswer: undefined, notices: [] });
    this.unsaid.push(person.note);
    return 'ok';
  }

  approve(edit) {
    if (this.finished) return 'TASK_FINISHED';
    if (this.heldAnswer) {
      const { state, text } = this.heldAnswer;
      if (!edit) this.unsaid = this.unsaid.filter((said) => said !== text);
      this.#say(state, edit ?? text);
      return 'ok';
    }
    if (this.heldFor !== 'approve-message') return 'NOTHING_TO_APPROVE';
    const text = this.waiting[this.#firstUnapproved];
    this.unapproved = this.unapproved.filter((other) => other !== text);
    this.cleared.push(text);
    this.state = 'SUBMITTED';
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
    this.#nextMessage();
    Object.assign(this, { waiting: [], leased: false, holder: undefined });
  }

  #tellAgent(text) {
    if (this.seen) this.notices.push(text);
  }

  #refusal(lease) {
    if (this.finished) return 'TASK_FINISHED';
    return lease === this.holder ? undefined : 'LEASE_LOST';
  }

  #endLease(lease, outcome, then) {
    if (lease.outcome === outcome) return 'ok';
    const refusal = this.#refusal(lease) ?? (this.paused ? 'AGENT_PAUSED' : undefined);
    if (refusal) return refusal;
    lease.outcome = outcome;
    Object.assign(this, { holder: undefined, leased: false, endedLease: lease });
    then();
    return 'ok';
  }

  /** A reply or a question that was held is known again only until its message is leased anew or taken over. */
  #forgetEndedLease() {
    if (this.endedLease) this.endedLease.outcome = undefined;
  }

  #holdWith(hold, text) {
    Object.assign(this, { hold, state: 'WORKING', attempt: this.attempt - 1 });
    this.unsaid.push(text);
  }

  #say(state, text) {
    this.#nextMessage();
    this.history.push(text);
    if (state === 'completed') this.lastAnswer = text;
    this.#become(this.waiting.length > 0 ? 'submitted' : state);
  }

  #nextMessage() {
    this.waiting.shift();
    Object.assign(this, {
      attempt: 0,
      hold: undefined,
      heldAnswer: undefined,
      person: undefined,
      endedLease: undefined,
    });
  }

  #become(state) {
    this.state = state.toUpperCase().replace('-', '_');
    if (state === 'completed') this.answer = this.lastAnswer;
    this.told.push(state);
  }
}
