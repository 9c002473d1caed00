import { curlSnippet, quoted, type Target } from './snippets.js';

interface Step {
  note: string;
  kind: 'snippet' | 'commands';
  code: string;
}

/** A way to write to an agent. The frameworks' snippets are the files that their tests run. */
export interface Client {
  label: string;
  /** It cannot send a token, so a closed agent needs a link. */
  needsLink?: boolean;
  steps: (target: Target, handle: string) => Step[];
}

const EXAMPLES = import.meta.glob<string>('../../../../examples/frameworks/*.{mjs,md}', {
  query: '?raw',
  import: 'default',
  eager: true,
});

function example(file: string): string {
  const source = EXAMPLES[`../../../../examples/frameworks/${file}`];
  if (source === undefined) throw new Error(`The console was built without examples/frameworks/${file}.`);
  return source;
}

const exportToken = (token: string) => `export AGENT_TOKEN=${token}`;

function script(file: string, remark = ''): Client['steps'] {
  return ({ url, token }) => [
    {
      note: `Save this as call.mjs, and run the npm install in its first line. ${remark}`,
      kind: 'snippet',
      code: example(file),
    },
    {
      note: 'Then run it:',
      kind: 'commands',
      code: [`export AGENT_URL=${quoted(url)}`, ...(token ? [exportToken(token)] : []), "node call.mjs 'Hello'"].join(
        '\n',
      ),
    },
  ];
}

/** Gemini CLI takes the address from the file, and only the token from the environment. */
function geminiSteps({ url, token }: Target, handle: string): Step[] {
  const filledIn = example('gemini-cli.md')
    .replace(/^name: .*/m, () => `name: ${JSON.stringify(handle)}`)
    .replace(/^agent_card_url: .*/m, () => `agent_card_url: ${JSON.stringify(url)}`);
  const file: Step = {
    note: `Save this as ~/.gemini/agents/${handle}.md. Gemini’s model can then hand work to the agent.`,
    kind: 'snippet',
    code: token ? filledIn : filledIn.replace(/^auth:\n( .*\n)+/m, ''),
  };
  return token ? [file, { note: 'Then start it:', kind: 'commands', code: `${exportToken(token)}\ngemini` }] : [file];
}

export const CLIENTS: [Client, ...Client[]] = [
  {
    label: 'curl',
    steps: (target) => [{ note: 'Sends a message, and prints its task.', kind: 'snippet', code: curlSnippet(target) }],
  },
  { label: 'A2A SDK 1.x', steps: script('a2a-sdk.mjs') },
  { label: 'A2A SDK 0.3', steps: script('a2a-sdk-0.3.mjs') },
  { label: 'BeeAI', needsLink: true, steps: script('beeai.mjs') },
  { label: 'Gemini CLI', steps: geminiSteps },
  { label: 'Google ADK', needsLink: true, steps: script('adk.mjs') },
  { label: 'Mastra', steps: script('mastra.mjs', 'It needs Node 22.13.') },
  { label: 'Strands', steps: script('strands.mjs', 'It needs Node 22.') },
  {
    label: 'Vercel AI SDK',
    needsLink: true,
    steps: script('vercel-ai.mjs', 'It prints the address, so with a link keep its output out of shared logs.'),
  },
];
