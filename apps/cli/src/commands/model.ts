import type { Command } from 'commander';
import { management } from '../connection.js';
import { addEndpointFlags, changedEndpoint, type EndpointOptions } from '../endpoint-flags.js';
import { duration, positiveNumber } from '../flag-values.js';
import { readFilled } from '../input.js';
import { print } from '../output.js';

interface ModelOptions extends EndpointOptions {
  instructions?: string;
  instructionsFile?: string;
  concurrency?: number;
  timeout?: number;
  maxOutputTokens?: number | 'none';
}

const outputCap = (typed: string) => (typed.trim().toLowerCase() === 'none' ? 'none' : positiveNumber(typed));

export function modelCommands(program: Command): void {
  const model = program.command('model').description('let a model answer for an agent');

  addEndpointFlags(model.command('set <handle>'))
    .description("set an agent's model; what is not given stays")
    .option('--instructions <text>', 'its system message')
    .option('--instructions-file <path>', 'the same from a file')
    .option('--concurrency <n>', 'calls at once', positiveNumber)
    .option('--timeout <time>', 'how long it may stay silent', duration)
    .option('--max-output-tokens <n>', 'the most tokens that one reply may use, or "none"', outputCap)
    .action(async (handle: string, options: ModelOptions, command: Command) => {
      const { agents } = management(command);
      const { hosted: current } = await agents.get(handle);
      const fromFile = options.instructionsFile === undefined ? undefined : await readFilled(options.instructionsFile);
      const hosted = {
        ...(await changedEndpoint(current, options)),
        instructions: options.instructions ?? fromFile ?? current?.instructions,
        concurrency: options.concurrency ?? current?.concurrency,
        timeoutSeconds: options.timeout ?? current?.timeoutSeconds,
        maxOutputTokens: options.maxOutputTokens === 'none' ? null : options.maxOutputTokens,
      };
      const agent = await agents.update(handle, { hosted });
      print(command, agent, `${hosted.model} answers for @${agent.handle}`);
    });

  model
    .command('test <handle> [text]')
    .description("call an agent's model once, and print its answer")
    .action(async (handle: string, text: string | undefined, _options, command: Command) => {
      const trial = await management(command).agents.testModel(handle, text);
      if (!trial.ok) throw new Error(trial.problem);
      print(command, trial, trial.text);
    });

  model
    .command('remove <handle>')
    .description("remove an agent's model; its messages wait in its inbox again")
    .action(async (handle: string, _options, command: Command) => {
      const agent = await management(command).agents.update(handle, { hosted: null });
      print(command, agent, `No model answers for @${agent.handle}`);
    });
}
