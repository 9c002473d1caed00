import { mkdir } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import type { Command } from 'commander';
import { hasCode, isTemporary, retrying, type ListenOptions } from '#client';
import type { Activity } from '../activity.js';
import type { GlobalOptions } from '../connection.js';
import { commandHandler, type CommandSettings } from '../exec/command-handler.js';
import { type AgentConnection, connectAsAgent } from '../kept-tokens.js';

export interface ListenFlags extends GlobalOptions {
  exec?: string;
  forward?: string;
  concurrency: number;
  timeout?: number;
  lease?: number;
  history?: boolean;
  answers: boolean;
  frame: boolean;
  takeSkills?: boolean;
  notSecret?: string[];
  untilEmpty?: boolean;
  stateDir?: string;
}

export interface Session {
  signal: AbortSignal;
  activity: Activity;
}

/** Undefined if the session was stopped first. */
export async function connectWhenUp(
  command: Command,
  { signal, activity }: Session,
  handle?: string,
  token?: string,
): Promise<AgentConnection | undefined> {
  return retrying(() => connectAsAgent(command, handle, token), {
    signal,
    // The server may still be starting. Something else in its place means a wrong URL.
    when: (error) => isTemporary(error) && !(hasCode(error, 'UNEXPECTED_RESPONSE') && (error.status ?? 0) < 500),
    onRetry: (error) => activity.show({ type: 'offline', error }),
  }).catch((error: unknown) => {
    if (!signal.aborted) throw error;
    return undefined;
  });
}

/** Answers one agent's inbox until the session is stopped or its token is refused. */
export async function listenAs(
  connection: AgentConnection,
  settings: ListenFlags & Pick<CommandSettings, 'cwd' | 'label' | 'variables'> & Pick<ListenOptions, 'secret'>,
  { signal, activity }: Session,
): Promise<void> {
  const { client, agent } = connection;
  const { exec = '', forward } = settings;
  const stateDir = join(resolve(settings.stateDir ?? connection.stateDir), 'agents', agent.id);
  await mkdir(stateDir, { recursive: true, mode: 0o700 });
  const options: ListenOptions = {
    concurrency: settings.concurrency,
    timeoutSeconds: settings.timeout,
    leaseSeconds: settings.lease,
    answers: settings.answers,
    notSecret: settings.notSecret,
    variables: settings.variables,
    secret: settings.secret,
    untilEmpty: settings.untilEmpty,
    stateDir,
    signal,
    onEvent: (event) => activity.show(event),
  };
  activity.say('listening', `Listening as @${agent.handle} at ${client.url}. Ctrl-C stops.`);

  if (forward === undefined) {
    await client.listen(commandHandler(exec, { ...settings, connection, stateDir }), options);
  } else {
    // Loaded only now, with the A2A SDK, to keep other commands quick to start.
    const { openRelay, takeSkills } = await import('../forward.js');
    const relay = await openRelay(forward, { stateDir, frame: settings.frame, activity });
    const taken = settings.takeSkills ? takeSkills(forward, connection, activity) : undefined;
    // A2A has no way to hand a server the answer to something that it asked elsewhere.
    const relaying: ListenOptions = { ...options, answers: false, onCanceled: (item) => relay.cancel(item.taskId) };
    await client.listen((job) => relay.answer(job), relaying).finally(() => taken?.stop());
  }
}
