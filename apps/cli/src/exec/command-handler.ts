import { mkdir, rmdir } from 'node:fs/promises';
import { delimiter, join } from 'node:path';
import { AgentFault, promptWithHistory, RestanteError, type Handler, type Job, type Reply } from '#client';
import { withoutFinalNewline } from '../input.js';
import type { AgentConnection } from '../kept-tokens.js';
import { oneLine } from '../output.js';
import { OUR_VARIABLES } from '../server-environment.js';
import { RunDirectory } from './run-directory.js';
import { attachFiles } from './run-files.js';
import { runShell, type ShellOptions, type ShellResult } from './shell.js';

const UNSAID = {
  'input-required': 'The agent needs more input.',
  'ask-person': 'The agent asks a person to look at this task.',
  failed: 'The agent could not do this.',
  rejected: 'The agent declined this.',
};

/** Of a note in a variable, which the system bounds. The item's file has it whole. */
const NOTE_LENGTH = 16_000;

const SHELL_REFUSALS = new Map([
  [126, 'a program could not be run'],
  [127, 'a program was not found'],
]);
const TOO_LONG = "The agent's answer was over 1 MiB.";
const ONLY_COMPLAINED =
  'The command wrote only to standard error. If it did its work, have it write "completed" to $RESTANTE_STATE_FILE.';

export interface CommandSettings extends Pick<ShellOptions, 'cwd' | 'label'> {
  /** Added to the listener's own variables. */
  variables?: Record<string, string>;
  connection: AgentConnection;
  stateDir: string;
  history?: boolean;
}

/** Answers each job with a command. Nothing that a sender wrote enters the command line, a variable or a path. */
export function commandHandler(command: string, settings: CommandSettings): Handler {
  const { connection, stateDir, history, variables, cwd, label } = settings;
  return (job) => {
    const { prompt, signal, progress: onProgress } = job;
    return RunDirectory.use(job, history ? promptWithHistory(job) : prompt, async (directory) => {
      const conversationDir = join(stateDir, 'conversations', job.conversationKey);
      await mkdir(conversationDir, { recursive: true, mode: 0o700 });
      try {
        const env = {
          ...environment(job, connection, directory, variables),
          RESTANTE_CONVERSATION_DIR: conversationDir,
        };
        const result = await runShell(command, { inputFile: directory.inputFile, env, cwd, label, signal, onProgress });
        return await replyFrom(job, result, directory);
      } finally {
        // Fails, as it should, if the command keeps something there.
        await rmdir(conversationDir).catch(() => undefined);
      }
    });
  };
}

function environment(
  job: Job,
  connection: AgentConnection,
  directory: RunDirectory,
  variables: Record<string, string> = {},
): NodeJS.ProcessEnv {
  return {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !OUR_VARIABLES.test(name))),
    ...variables,
    PATH: [variables.PATH ?? process.env.PATH, directory.bin].filter(Boolean).join(delimiter),
    RESTANTE_URL: connection.client.url,
    RESTANTE_TOKEN: connection.token,
    RESTANTE_AGENT: connection.agent.handle,
    RESTANTE_KIND: job.kind,
    RESTANTE_ANSWER_STATE: job.state ?? '',
    RESTANTE_TASK_ID: job.taskId,
    RESTANTE_PARENT_TASK_ID: job.parentTaskId ?? '',
    RESTANTE_ITEM_ID: job.id,
    RESTANTE_ATTEMPT: String(job.attempt),
    RESTANTE_CONVERSATION_KEY: job.conversationKey,
    RESTANTE_TRUST: job.trust,
    RESTANTE_FROM_KIND: job.from.kind,
    RESTANTE_FROM_HANDLE: job.from.handle ?? '',
    RESTANTE_FROM_WORKSPACE: job.from.workspace ?? '',
    RESTANTE_ITEM_FILE: directory.itemFile,
    RESTANTE_STATE_FILE: directory.stateFile,
    RESTANTE_FILES_DIR: directory.filesDir,
    RESTANTE_OUT_DIR: directory.outDir,
    // The listener's own are about something else.
    TRACEPARENT: job.traceparent,
    TRACESTATE: undefined,
    ...personVariables(job),
  };
}

/** Unset unless a person has spoken. None can be inherited, since `OUR_VARIABLES` takes them out. */
function personVariables({ person }: Job): NodeJS.ProcessEnv {
  if (!person) return {};
  return {
    RESTANTE_PERSON_APPROVED: String(person.approved ?? ''),
    RESTANTE_PERSON_NOTE: (person.note ?? '').replaceAll('\0', '').slice(0, NOTE_LENGTH).toWellFormed(),
  };
}

function faultOf(ending: { exitCode: number } | { endedBy: string }): AgentFault {
  if ('endedBy' in ending)
    return new AgentFault('unclear', `The command was ended by ${ending.endedBy}.`, { reason: ending.endedBy });
  const { exitCode } = ending;
  const cause = SHELL_REFUSALS.get(exitCode);
  const message = `The command exited with ${exitCode}${cause ? `: ${cause}` : ''}.`;
  return new AgentFault(cause ? 'answerer' : 'unclear', message, { reason: `EXIT_${exitCode}` });
}

function warnOfSkipped(name: string): void {
  console.error(`warning: $RESTANTE_OUT_DIR/${oneLine(name)} is a link or no regular file, and was not sent.`);
}

async function replyFrom(job: Job, result: ShellResult, directory: RunDirectory): Promise<Reply | undefined> {
  const { kind } = job;
  if ('tooLong' in result) {
    if (kind !== 'message') return undefined;
    throw new AgentFault('message', TOO_LONG, { text: TOO_LONG });
  }
  const text = 'output' in result ? withoutFinalNewline(result.output) : '';
  const state = 'output' in result ? await directory.state() : undefined;
  const files = 'output' in result && kind === 'message' ? await attachFiles(job, directory.outDir, warnOfSkipped) : 0;
  if (text.trim() !== '') return { state: state ?? 'completed', text };
  if (files > 0 && (state ?? 'completed') === 'completed') return { state: 'completed' };
  if (state) return state === 'completed' ? undefined : { state, text: UNSAID[state] };
  // A pipeline exits as its last command does, so an earlier one's failure shows only on standard error.
  if ('output' in result && !(result.complained && kind === 'message')) return undefined;
  const refusal = await directory.loopLimit();
  if (refusal !== undefined) throw new RestanteError('LOOP_LIMIT', refusal);
  throw 'output' in result
    ? new AgentFault('silent', ONLY_COMPLAINED, { reason: 'ONLY_STANDARD_ERROR' })
    : faultOf(result);
}
