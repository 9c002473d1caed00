import { join } from 'node:path';
import { Agent, fetch, type RequestInit } from 'undici';
import { errorMessage, isTemporary, RecordStore, RestanteError, retrying } from '#client';
import { readProfile, Relay, type Link, type Target } from '#relay';
import type { Activity } from './activity.js';
import type { AgentConnection } from './kept-tokens.js';
import { oneLine } from './output.js';

const REMEMBER_DAYS = 90;
const CARD_MS = 5000;

export interface ForwardSettings {
  stateDir: string;
  frame: boolean;
  activity: Activity;
}

function targetAt(url: string): Target {
  // An agent may think for longer than the five minutes after which `fetch` gives up.
  const dispatcher = new Agent({ headersTimeout: 0, bodyTimeout: 0 });
  return { url, fetch: (to, init) => fetch(to, { ...(init as RequestInit), dispatcher }) };
}

/** The relay of `listen --forward`, which remembers on disk which downstream tasks and contexts are which of ours. */
export async function openRelay(url: string, { stateDir, frame, activity }: ForwardSettings): Promise<Relay> {
  const links = new RecordStore<Link>(join(stateDir, 'forwarded-tasks'));
  const contexts = new RecordStore<string>(join(stateDir, 'forwarded-contexts'));
  await links.prune(REMEMBER_DAYS);
  await contexts.prune(REMEMBER_DAYS);
  return new Relay({
    ...targetAt(url),
    links,
    contexts,
    frame,
    onWarning: (item, error) => activity.show({ type: 'warning', item, error }),
  });
}

/** Gives the agent the skills on the server's card, as soon as that server is up. */
export function takeSkills(
  url: string,
  { agent, operator }: AgentConnection,
  activity: Activity,
): { stop(): Promise<void> } {
  if (!operator)
    throw new Error("--take-skills changes the agent, so it needs an operator's token, not the agent's own.");
  const stopping = new AbortController();
  const { signal } = stopping;
  const target = targetAt(url);
  const take = async () => {
    const { skills } = await readProfile(target, AbortSignal.timeout(CARD_MS));
    if (!skills) return 'The card lists no skills, so the agent keeps its own.';
    await operator.agents.update(agent.handle, { skills });
    return `Took these skills from the card: ${oneLine(skills.map(({ name }) => name).join(', '))}`;
  };
  const taking = retrying(take, {
    signal,
    when: (error) => !(error instanceof RestanteError) || isTemporary(error),
  }).then(
    (done) => activity.say('skills', done),
    (error: unknown) => {
      if (!signal.aborted) activity.say('warning', `The skills were not taken: ${errorMessage(error)}`);
    },
  );
  return {
    stop() {
      stopping.abort();
      return taking;
    },
  };
}
