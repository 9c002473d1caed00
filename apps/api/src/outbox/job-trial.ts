import { randomUUID } from 'node:crypto';
import { type JobPlace, JobStore } from './job-store.js';

const DEADLINE_SECONDS = 10;
/** This process's own, so that no other takes its job. */
const TRIAL_QUEUE = `restante-trial-${randomUUID()}`;

/**
 * Connects a new store and lets `use` open its lanes. The first error, or the deadline, abandons it. In the database,
 * each lane keeps one connection of the pool to listen on.
 */
export async function openJobStore(
  place: JobPlace,
  poolSize: number,
  use: (store: JobStore) => Promise<void>,
  onLaterError?: (error: unknown) => void,
): Promise<JobStore> {
  let onError: ((error: unknown) => void) | undefined;
  const failed = new Promise<never>((_, reject) => (onError = reject));
  const store = new JobStore(place, poolSize, (error) => onError?.(error));
  const late = setTimeout(() => {
    onError?.(Object.assign(new Error(`No job ran within ${DEADLINE_SECONDS} s.`), { code: 'ETIMEDOUT' }));
  }, DEADLINE_SECONDS * 1000);
  try {
    await Promise.race([failed, store.connect().then(() => use(store))]);
    onError = onLaterError;
    return store;
  } catch (error) {
    store.abandon();
    throw error;
  } finally {
    clearTimeout(late);
  }
}

/** Runs one job, the way deliveries run, on a queue that it then removes. Rejects with what stood in the way. */
export async function runTrialJob(place: JobPlace): Promise<void> {
  const store = await openJobStore(place, 2, async (store) => {
    let done!: () => void;
    const ran = new Promise<void>((resolve) => (done = resolve));
    const lane = await store.openLane<null>(TRIAL_QUEUE, 1, () => Promise.resolve().then(done));
    // So that the job has to wake a waiting worker.
    await lane.drained();
    const finished = lane.drained();
    await lane.queue.addBulk([{ name: 'trial', data: null, opts: { removeOnComplete: true } }]);
    await Promise.all([ran, finished]);
    await lane.stop();
    await lane.queue.obliterate({ force: true });
  });
  await store.close();
}
