import { join } from 'node:path';
import { Agent, fetch, type RequestInit } from 'undici';
import { RecordStore } from '#client';
import { Relay, type Link } from '#relay';
import type { Activity } from './activity.js';

const REMEMBER_DAYS = 90;

export interface ForwardSettings {
  stateDir: string;
  frame: boolean;
  activity: Activity;
}

/** The relay of `listen --forward`, which remembers on disk which downstream tasks and contexts are which of ours. */
export async function openRelay(url: string, { stateDir, frame, activity }: ForwardSettings): Promise<Relay> {
  const links = new RecordStore<Link>(join(stateDir, 'forwarded-tasks'));
  const contexts = new RecordStore<string>(join(stateDir, 'forwarded-contexts'));
  await links.prune(REMEMBER_DAYS);
  await contexts.prune(REMEMBER_DAYS);
  // An agent may think for longer than the five minutes after which `fetch` gives up.
  const dispatcher = new Agent({ headersTimeout: 0, bodyTimeout: 0 });
  return new Relay({
    url,
    fetch: (to, init) => fetch(to, { ...(init as RequestInit), dispatcher }),
    links,
    contexts,
    frame,
    onWarning: (item, error) => activity.show({ type: 'warning', item, error }),
  });
}
