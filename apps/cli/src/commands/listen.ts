import { mkdir } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { Option, type Command } from 'commander';
import { hasCode, isTemporary, parseHttpUrl, retrying, type ListenOptions } from '#client';
import { Activity } from '../activity.js';
import type { GlobalOptions } from '../connection.js';
import { commandHandler } from '../exec/command-handler.js';
import { commaList, positiveNumber, timeLimit } from '../input.js';
import { connectAsAgent } from '../kept-tokens.js';
import { stopSignal } from '../stop-signal.js';

interface ListenFlags extends GlobalOptions {
  exec?: string;
  forward?: string;
  concurrency: number;
  timeout?: number;
  lease?: number;
  history?: boolean;
  answers: boolean;
  frame: boolean;
  notSecret?: string[];
  untilEmpty?: boolean;
  stateDir?: string;
}

export function listenCommand(program: Command): void {
  program
    .command('listen')
    .description("answer an agent's messages with a command or a local A2A server")
    .argument('[handle]', "the agent (default: the token's, or the only one)")
    .addOption(
      new Option('--exec <command>', 'run this for each message; its output is the reply').conflicts('forward'),
    )
    .option('--forward <url>', 'relay each message to this A2A server')
    .option('--concurrency <n>', 'how many messages to work on at once', positiveNumber, 1)
    .option('--timeout <time>', 'stop work that takes longer, such as 40m; it counts as failed', timeLimit)
    .option('--lease <time>', "the length of each lease (default: the agent's setting)", timeLimit)
    .addOption(new Option('--history', "put the task's earlier turns before the message").conflicts('forward'))
    .option('--no-answers', "leave other agents' answers in the inbox")
    .addOption(
      new Option('--no-frame', 'forward outside messages unframed, to a server without a model').conflicts('exec'),
    )
    .option('--not-secret <names>', 'variables whose values may appear in answers, though they look secret', commaList)
    .option('--until-empty', 'exit once the inbox is empty')
    .option('--state-dir <path>', 'where to keep answers and conversations')
    .action(listen);
}

async function listen(handle: string | undefined, _options: unknown, command: Command): Promise<void> {
  const flags = command.optsWithGlobals<ListenFlags>();
  const { exec = '', forward } = flags;
  if (forward !== undefined) parseHttpUrl(forward);
  else if (exec.trim() === '') throw new Error('Say what answers: --exec COMMAND or --forward URL.');

  const signal = stopSignal();
  const activity = new Activity(flags.json);
  const connection = await retrying(() => connectAsAgent(command, handle), {
    signal,
    // The server may still be starting. Something else in its place means a wrong URL.
    when: (error) => isTemporary(error) && !(hasCode(error, 'UNEXPECTED_RESPONSE') && (error.status ?? 0) < 500),
    onRetry: (error) => activity.show({ type: 'offline', error }),
  }).catch((error: unknown) => {
    if (!signal.aborted) throw error;
  });
  if (!connection) return;

  const { client, agent } = connection;
  const stateDir = join(resolve(flags.stateDir ?? connection.stateDir), 'agents', agent.id);
  await mkdir(stateDir, { recursive: true, mode: 0o700 });
  const options: ListenOptions = {
    concurrency: flags.concurrency,
    timeoutSeconds: flags.timeout,
    leaseSeconds: flags.lease,
    answers: flags.answers,
    notSecret: flags.notSecret,
    untilEmpty: flags.untilEmpty,
    stateDir,
    signal,
    onEvent: (event) => activity.show(event),
  };
  signal.addEventListener('abort', () => activity.say('stopping', 'Stopping.'));
  activity.say('listening', `Listening as @${agent.handle} at ${client.url}. Ctrl-C stops.`);

  if (forward === undefined) {
    await client.listen(commandHandler(exec, { connection, stateDir, history: flags.history }), options);
  } else {
    // Loaded only now, with the A2A SDK, to keep other commands quick to start.
    const { openRelay } = await import('../forward.js');
    const relay = await openRelay(forward, { stateDir, frame: flags.frame, activity });
    // A2A has no way to hand a server the answer to something that it asked elsewhere.
    const relaying: ListenOptions = { ...options, answers: false, onCanceled: (item) => relay.cancel(item.taskId) };
    await client.listen((job) => relay.answer(job), relaying);
  }
}
