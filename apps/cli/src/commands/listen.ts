import { Option, type Command } from 'commander';
import { parseHttpUrl } from '#client';
import { Activity } from '../activity.js';
import { commaList, positiveNumber, timeLimit } from '../flag-values.js';
import { connectWhenUp, type ListenFlags, listenAs } from '../listening/listen-as.js';
import { stopSignal } from '../stop-signal.js';

export function listenCommand(program: Command): void {
  program
    .command('listen')
    .description("answer an agent's messages with a command or a local A2A server")
    .argument('[handle]', "the agent (default: the token's, or the only one)")
    .addOption(
      new Option('--exec <command>', 'run this for each message; its output is the reply').conflicts('forward'),
    )
    .option('--forward <url>', 'relay each message to this A2A server')
    .addOption(
      new Option('--config <file>', 'run the agents of this YAML file, all in this process').conflicts([
        'exec',
        'forward',
      ]),
    )
    .option('--concurrency <n>', 'how many messages to work on at once', positiveNumber, 1)
    .option('--timeout <time>', 'stop work that takes longer, such as 40m; it counts as failed', timeLimit)
    .option('--lease <time>', "the length of each lease (default: the agent's setting)", timeLimit)
    .addOption(new Option('--history', "put the task's earlier turns before the message").conflicts('forward'))
    .option('--no-answers', "leave other agents' answers in the inbox")
    .addOption(
      new Option('--no-frame', 'forward outside messages unframed, to a server without a model').conflicts('exec'),
    )
    .addOption(new Option('--take-skills', "give the agent the skills on that server's card").conflicts('exec'))
    .option('--not-secret <names>', 'variables whose values may appear in answers, though they look secret', commaList)
    .option('--until-empty', 'exit once the inbox is empty')
    .option('--state-dir <path>', 'where to keep answers and conversations')
    .action(listen);
}

async function listen(handle: string | undefined, _options: unknown, command: Command): Promise<void> {
  const flags = command.optsWithGlobals<ListenFlags & { config?: string }>();
  const { exec = '', forward, config } = flags;
  if (config !== undefined) {
    if (handle !== undefined) throw new Error('With --config, the file names the agents. Leave out the handle.');
    return (await import('../listening/fleet.js')).listenAsFleet(config, command);
  }
  if (forward !== undefined) parseHttpUrl(forward);
  else if (exec.trim() === '') throw new Error('Say what answers: --exec COMMAND, --forward URL or --config FILE.');

  const session = { signal: stopSignal(), activity: new Activity(flags.json) };
  const connection = await connectWhenUp(command, session, handle);
  if (!connection) return;
  session.signal.addEventListener('abort', () => session.activity.say('stopping', 'Stopping.'));
  await listenAs(connection, flags, session);
}
