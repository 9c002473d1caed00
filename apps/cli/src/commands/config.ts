import type { Command } from 'commander';
import { chosenWorkspace, connect, management, WORKSPACE_FLAG } from '../connection.js';
import { repeated } from '../flag-values.js';
import { jsonText, print } from '../output.js';

const applying = () => import('../config/applying.js');

export function configCommands(program: Command): void {
  const config = program.command('config').description("keep a workspace's settings in a YAML file");
  const fileCommand = (name: string, description: string) =>
    config
      .command(name)
      .description(description)
      .argument('<file>', 'the YAML file, or - for standard input')
      .option(WORKSPACE_FLAG[0], "the workspace (default: the file's, your own, or main)")
      .option('--secret <name>', 'let its references read only this variable, file or folder; once for each', repeated)
      .option('--prune', "also delete what the file's sections do not list");

  config
    .command('dump')
    .description("print a workspace's settings, without its secrets")
    .option(...WORKSPACE_FLAG)
    .action(async (_options, command: Command) => {
      const dumped = await management(command).config.dump(await chosenWorkspace(command));
      print(command, dumped.config, dumped.yaml.replace(/\n$/, ''));
    });

  fileCommand('diff', 'show what an apply would change; exits 2 if anything').action(
    async (path: string, _options, command: Command) => (await applying()).diff(path, command),
  );

  fileCommand('apply', 'make the workspace what the file says, wholly or not at all')
    .option('--show-secrets', 'print new keys and webhook secrets, also when the output is no terminal')
    .option('-y, --yes', 'do not ask before something is deleted, or a time limit fails tasks')
    .action(async (path: string, _options, command: Command) => (await applying()).apply(path, command));

  config
    .command('schema')
    .description("print the file's JSON Schema, for editors")
    .action(async (_options, command: Command) => {
      console.log(jsonText(await connect(command).client.manage.config.schema(), 2));
    });
}
