import type { Command } from 'commander';
import { oneOf } from '../flag-values.js';
import { connectAsAgent, connectAsListener } from '../kept-tokens.js';
import { type Host, HOSTS, setupFor } from '../mcp/setup.js';
import { print } from '../output.js';

export function mcpCommand(program: Command): void {
  program
    .command('mcp')
    .description("give a model an agent's inbox, as an MCP server on standard input and output")
    .argument('[handle]', "the agent (default: the token's, or the only one)")
    .option('--setup <program>', 'only print how to add it to claude or codex', oneOf(HOSTS))
    .option('--channel', 'wake an idle Claude Code session when mail is waiting', false)
    .action(async (handle: string | undefined, options: { setup?: Host; channel: boolean }, command: Command) => {
      if (options.setup === 'codex' && options.channel) throw new Error('Only Claude Code has channels.');
      if (options.setup) {
        const setup = setupFor(options.setup, await connectAsAgent(command, handle), options.channel);
        print(command, { setup }, setup);
        return;
      }
      // Under a listener its agent wins over the handle: acting as another, the model would escape the loop guard.
      const connection = (await connectAsListener(command)) ?? (await connectAsAgent(command, handle));
      const { relayStdio } = await import('../mcp/relay.js');
      await relayStdio(connection, options);
    });
}
