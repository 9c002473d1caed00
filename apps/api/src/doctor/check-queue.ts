import { Redis } from 'ioredis';
import type pg from 'pg';
import { fixForCertificate, reasonOf } from '../config/index.js';
import { fixForJobRefusal, runTrialJob } from '../outbox/index.js';
import { fine, type Observation, problem, warning } from './finding.js';

const TIMEOUT_MS = 5000;
/** Well past the time in which another worker takes over from one that died. */
const MAX_LAG_SECONDS = 60;

export function checkWorkerLag(seconds: number): Observation[] {
  if (seconds <= MAX_LAG_SECONDS) return [];
  const fix = 'Run "restante serve" or "restante serve --role worker". If one runs, read its log.';
  return [problem(`Work has waited ${Math.round(seconds)} s for a worker.`, fix)];
}

export async function checkJobsInDatabase(database: pg.ClientConfig): Promise<Observation> {
  try {
    await runTrialJob({ redisUrl: undefined, database });
    return fine('A trial job ran through the database.');
  } catch (error) {
    const fix = fixForJobRefusal(error) ?? 'Check that the database has room, and 20 connections for each process.';
    return problem(`The database runs no jobs: ${reasonOf(error)}.`, fix);
  }
}

export async function checkJobsInRedis(redisUrl: string): Promise<Observation[]> {
  try {
    await runTrialJob({ redisUrl, database: {} });
  } catch (error) {
    const fix =
      fixForJobRefusal(error) ??
      fixForCertificate(error) ??
      'Check REDIS_URL and that Redis runs, or unset it to keep jobs in the database.';
    return [problem(`Redis cannot be used: ${reasonOf(error)}.`, fix)];
  }
  const ran = fine('A trial job ran through Redis.');
  const policy = (await evictionPolicy(redisUrl)) ?? 'noeviction';
  if (policy === 'noeviction') return [ran];
  return [ran, warning(`It may evict jobs (${policy}), which delays them.`, 'Set maxmemory-policy noeviction.')];
}

/** Unknown to a user without INFO. */
async function evictionPolicy(url: string): Promise<string | undefined> {
  const redis = new Redis(url, { commandTimeout: TIMEOUT_MS, enableReadyCheck: false, retryStrategy: () => null });
  const info = await redis
    .on('error', () => undefined)
    .info()
    .catch(() => '');
  redis.disconnect();
  return /^maxmemory_policy:(\S+)/m.exec(info)?.[1];
}
