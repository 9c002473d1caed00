import type { Command } from 'commander';
import { readTermList } from '#protocol';
import { chosenWorkspace, management, WORKSPACE_FLAG } from '../connection.js';
import { addEndpointFlags, changedEndpoint, type EndpointOptions } from '../endpoint-flags.js';
import { repeated } from '../flag-values.js';
import { readFilled } from '../input.js';
import { print, printList, printRecord } from '../output.js';

interface RuleOptions extends EndpointOptions {
  term?: string[];
  termsFile?: string;
  pattern?: string[];
  /** Each is false with its `--no-` flag. */
  terms: boolean;
  patterns: boolean;
  service: boolean;
}

const HOLDS_TOKEN = 'Blocked on its way out, since it holds a Restante token';

async function givenTerms({ term, termsFile }: RuleOptions): Promise<string[] | undefined> {
  if (termsFile === undefined) return term;
  const listed = readTermList(await readFilled(termsFile));
  if (listed.length === 0) throw new Error('The list holds no term. Nothing was changed.');
  return [...(term ?? []), ...listed];
}

export function moderationCommands(program: Command): void {
  const moderation = program.command('moderation').description('check what comes from outside and what goes outside');
  const subcommand = (usage: string, description: string) =>
    moderation
      .command(usage)
      .description(description)
      .option(...WORKSPACE_FLAG);

  subcommand('show', "show a workspace's rules").action(async (_options, command: Command) => {
    const workspace = await management(command).workspaces.get(await chosenWorkspace(command));
    if (!workspace.moderation) throw new Error('Only operators see the rules.');
    printRecord(command, workspace.moderation);
  });

  addEndpointFlags(subcommand('set', 'replace the terms, the patterns or the service; what is not given stays'))
    .option('--term <text>', 'a blocked term; repeat it for more', repeated)
    .option('--terms-file <path>', 'blocked terms, one a line, or - for standard input')
    .option('--pattern <regex>', 'a blocked pattern in RE2 syntax; repeat it for more', repeated)
    .option('--no-terms', 'remove the terms')
    .option('--no-patterns', 'remove the patterns')
    .option('--no-service', 'stop using a moderation service')
    .action(async (options: RuleOptions, command: Command) => {
      const { workspaces } = management(command);
      const { slug, moderation: current } = await workspaces.get(await chosenWorkspace(command));
      const hasService =
        options.service && (current?.endpoint ?? options.baseUrl ?? options.model ?? options.apiKeyFile);
      const rules = {
        blockedTerms: (await givenTerms(options)) ?? (options.terms ? current?.blockedTerms : []),
        blockedPatterns: options.pattern ?? (options.patterns ? current?.blockedPatterns : []),
        endpoint: hasService ? await changedEndpoint(current?.endpoint, options) : null,
      };
      const changed = await workspaces.update(slug, { moderation: rules, expected: { moderation: current } });
      print(command, changed, `Changed the rules of workspace ${slug}`);
    });

  subcommand('test <text>', 'try a text against the rules').action(async (text: string, _options, command: Command) => {
    const trial = await management(command).workspaces.testModeration(await chosenWorkspace(command), text);
    if (trial.problem) throw new Error(trial.problem);
    const why = [trial.rule, trial.matched].filter(Boolean).join(': ');
    print(
      command,
      trial,
      trial.rule === 'credential' ? HOLDS_TOKEN : trial.blocked ? `Blocked by the ${why}` : 'It passes',
    );
  });

  subcommand('blocked', 'list what was blocked, newest first').action(async (_options, command: Command) => {
    const messages = await management(command).workspaces.blockedMessages(await chosenWorkspace(command));
    printList(command, messages, ['createdAt', 'direction', 'rule', 'matched', 'text']);
  });
}
