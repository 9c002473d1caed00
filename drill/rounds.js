import { setTimeout as delay } from 'node:timers/promises';

const ROUND_MS = 1500;
/** A round's tasks start in this many bursts, so that the server groups its writes as it does under load. */
const BURSTS = 8;
/** Callers hold back beyond this, so a slow machine makes the run longer and no call slower. */
const MAX_UNFINISHED = 250;
/** Longer than the first three retries of a webhook together. */
export const PATIENCE_SECONDS = 240;

/** Waits until `count` is at most `goal`. False if it has not fallen for the whole patience. */
export async function whileFalling(count, goal, patienceSeconds) {
  for (let least = Infinity, since = Date.now(); Date.now() - since < patienceSeconds * 1000; await delay(250)) {
    const now = await count();
    if (now <= goal) return true;
    if (now < least) [least, since] = [now, Date.now()];
  }
  return false;
}

/** Every kind of fault comes up once before any comes up again. */
function schedule(kinds, count, dice) {
  const rounds = Array.from({ length: Math.ceil(count / kinds.length) }, () => dice.shuffled(kinds));
  return rounds.flat().slice(0, count);
}

/**
 * Starts `tasks` tasks in rounds, with one of the stage's faults in the middle of each, and waits until they are finished
 * and nothing is open. Resolves with the faults that struck. Of the stage it takes:
 *
 * - `faults`, by name, and `note`;
 * - `start()`, which begins a task and resolves when the next round need not wait for it;
 * - `started` and `unfinished`, which count tasks, and `openWork()`;
 * - `answering()` and `ready()`, which wait until calls can be made, and until all is up.
 */
export async function runRounds(stage, { tasks, faults, patience = PATIENCE_SECONDS }, dice, say) {
  const struck = [];
  async function strike(fault) {
    struck.push(fault);
    try {
      await stage.faults[fault](stage, dice);
    } catch (error) {
      stage.note({ event: 'broke', what: `${fault}: ${error.message}` });
    }
  }

  /** False if the tasks before it have got stuck. */
  async function round(due, fault) {
    await stage.answering();
    const strikesAt = Math.floor(dice.between(0.3, 0.9) * due);
    const burst = Math.ceil(due / BURSTS);
    const underWay = [];
    for (let sent = 0; sent < due; sent++) {
      if (sent % burst === 0) {
        await delay(ROUND_MS / BURSTS);
        if (!(await whileFalling(() => stage.unfinished, MAX_UNFINISHED, patience))) return false;
      }
      underWay.push(stage.start());
      if (fault && sent === strikesAt) underWay.push(delay(dice.between(0, 50)).then(() => strike(fault)));
    }
    await Promise.all(underWay);
    return true;
  }

  let flows = true;
  for (const [index, fault] of schedule(Object.keys(stage.faults), faults, dice).entries()) {
    flows = await round(Math.max(Math.ceil((tasks * (index + 1)) / faults) - stage.started, 1), fault);
    say(`${index + 1}/${faults} ${fault}: ${stage.started} tasks, ${stage.unfinished} unfinished`);
    if (!flows) break;
  }
  await stage.ready();
  while (flows && stage.started < tasks) flows = await round(tasks - stage.started);
  if (flows && (await whileFalling(() => stage.unfinished, 0, patience)))
    await whileFalling(() => stage.openWork(), 0, patience);
  return struck;
}
