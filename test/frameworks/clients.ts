import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Program, ROOT, scratchDirectory } from '../cli/support/programs.js';
import { startGeminiApi } from './gemini-api.js';

const HERE = join(ROOT, 'test/frameworks');
const PACKAGES = join(HERE, 'node_modules');

export const CLEAN_ENVIRONMENT = {
  DO_NOT_TRACK: '1',
  MASTRA_TELEMETRY_DISABLED: '1',
  METADATA_SERVER_DETECTION: 'none',
  OTEL_SDK_DISABLED: 'true',
  NODE_OPTIONS: `--require "${join(HERE, 'loopback-only.cjs')}"`,
  NODE_COMPILE_CACHE: join(PACKAGES, '.cache'),
};

export const example = (file) => readFileSync(join(ROOT, 'examples/frameworks', file), 'utf8');

function writeInto(directory, path, text) {
  mkdirSync(dirname(join(directory, path)), { recursive: true });
  writeFileSync(join(directory, path), text);
}

/** Resolves with what the client printed, and rejects if it fails. */
async function run(args, cwd, env) {
  const program = new Program(process.execPath, args, { cwd, env: { ...CLEAN_ENVIRONMENT, ...env } });
  const { code, stdout, stderr } = await program.result();
  if (code !== 0) throw new Error(`The client exited with ${code}:\n${stdout}${stderr}`);
  return { stdout, stderr };
}

/** A folder with just the packages of the `npm install` in a snippet's first line. */
function projectFor(source, aliases) {
  const cwd = scratchDirectory();
  const words = /^\/\/ npm install (.+)/.exec(source)[1].split(' ');
  for (const word of words.filter((each) => !each.startsWith('-'))) {
    const name = word.replace(/(?!^)@.*/, '');
    mkdirSync(dirname(join(cwd, 'node_modules', name)), { recursive: true });
    symlinkSync(join(PACKAGES, aliases[name] ?? name), join(cwd, 'node_modules', name));
  }
  writeInto(cwd, 'call.mjs', source);
  return cwd;
}

/** Runs an example. `ending` replaces its last paragraph, which is the call, and `read` picks from its output. */
function snippet(file, { ending, aliases = {}, read = ({ stdout }) => stdout } = {}) {
  const source = ending ? example(file).replace(/(?<=\n\n)(.+\n)+$/, () => ending) : example(file);
  return async ({ url, token }, text) => {
    const env = { AGENT_URL: url, AGENT_TOKEN: token };
    return read(await run(['call.mjs', text], projectFor(source, aliases), env)).trim();
  };
}

export const GEMINI_POLICY = `[[rule]]
toolName = "helper"
decision = "allow"
priority = 100
`;

/** The real CLI. Its model, a stand-in, hands the prompt to the agent and then repeats what came back. */
async function geminiCli({ url, token }, text) {
  const home = scratchDirectory();
  const agentFile = example('gemini-cli.md').replace(/http:\S+/, url);
  writeInto(home, '.gemini/agents/helper.md', token ? agentFile : agentFile.replace(/auth:\n( .+\n)+/, ''));
  const settings = {
    general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
    privacy: { usageStatisticsEnabled: false },
    security: { auth: { selectedType: 'gemini-api-key' } },
  };
  writeInto(home, '.gemini/settings.json', JSON.stringify(settings));
  writeInto(home, '.gemini/policies/helper.toml', GEMINI_POLICY);
  const api = await startGeminiApi({ agent_name: 'helper', prompt: text });
  const env = {
    AGENT_TOKEN: token,
    GEMINI_API_KEY: 'made-up',
    GEMINI_CLI_NO_RELAUNCH: 'true',
    GEMINI_CLI_TRUST_WORKSPACE: 'true',
    GOOGLE_GEMINI_BASE_URL: api.url,
  };
  const args = [join(PACKAGES, '.bin/gemini'), '--model', 'gemini-2.5-flash', '--prompt', 'Ask the helper.'];
  const { stdout } = await run(args, home, env).finally(api.close);
  return stdout.replace(/^Artifact \(answer\):\n/, '').trim();
}

const SDK_1 = { '@a2a-js/sdk': 'a2a-sdk-1' };
// This provider logs all that it sends and gets.
const afterItsLog = ({ stdout }) => /^Answer:(.*)/ms.exec(stdout)[1];

const MASTRA_STREAM = `
const stream = await agent.stream(process.argv[2]);
for await (const { type, payload } of stream.fullStream) if (type === 'text-delta') console.log(payload.text);
for (const part of (await stream.task)?.status.message?.parts ?? []) console.log(part.text);`;

const VERCEL_STREAM = `
import { streamText } from 'ai';
console.log('Answer:', await streamText({ model, prompt: process.argv[2] }).text);`;

const SDK_1_STREAM = `
const message = { messageId: crypto.randomUUID(), role: 'ROLE_USER', parts: [{ text: process.argv[2] }] };
let chunks = [];
let status;
for await (const { payload } of client.sendMessageStream(SendMessageRequest.fromJSON({ message }))) {
  if (payload.$case === 'artifactUpdate') chunks.push(...payload.value.artifact.parts);
  else ({ status } = payload.value);
}
console.log((chunks.length > 0 ? chunks : status.message.parts).map((part) => part.content.value).join(''));`;

const SDK_03_STREAM = `
const parts = [{ kind: 'text', text: process.argv[2] }];
const message = { kind: 'message', messageId: crypto.randomUUID(), role: 'user', parts };
for await (const event of client.sendMessageStream({ message })) {
  const shown = event.final ? event.status.message : event.artifact;
  for (const part of shown?.parts ?? []) console.log(part.text);
}`;

/**
 * Each way to call. `ask({url, token}, text)` resolves with what its user is shown. One that `stays` waits for an agent
 * that is away. One that `needsLink` cannot send a token.
 */
export const CLIENTS = [
  {
    name: 'ADK',
    ask: snippet('adk.mjs', { read: ({ stdout, stderr }) => stdout + stderr }),
    stays: true,
    needsLink: true,
  },
  { name: 'Strands', ask: snippet('strands.mjs'), stays: true },
  { name: 'Mastra generate', ask: snippet('mastra.mjs'), stays: true },
  { name: 'Mastra stream', ask: snippet('mastra.mjs', { ending: MASTRA_STREAM }), stays: true },
  { name: 'BeeAI', ask: snippet('beeai.mjs'), stays: true, needsLink: true },
  { name: 'Vercel generateText', ask: snippet('vercel-ai.mjs', { read: afterItsLog }), needsLink: true },
  {
    name: 'Vercel streamText',
    ask: snippet('vercel-ai.mjs', { ending: VERCEL_STREAM, read: afterItsLog }),
    stays: true,
    needsLink: true,
  },
  { name: 'Gemini CLI', ask: geminiCli, stays: true },
  { name: 'SDK 1.x send', ask: snippet('a2a-sdk.mjs', { aliases: SDK_1 }) },
  { name: 'SDK 1.x stream', ask: snippet('a2a-sdk.mjs', { aliases: SDK_1, ending: SDK_1_STREAM }), stays: true },
  { name: 'SDK 0.3 send', ask: snippet('a2a-sdk-0.3.mjs') },
  { name: 'SDK 0.3 stream', ask: snippet('a2a-sdk-0.3.mjs', { ending: SDK_03_STREAM }), stays: true },
];

const MASTRA_GENERATE_OVER_1 = `
const over1 = new A2AAgent({ url: process.env.AGENT_URL, headers, protocolVersion: '1.0' });
console.log((await over1.generate(process.argv[2])).text);`;

export const MASTRA_OVER_1 = { ask: snippet('mastra.mjs', { ending: MASTRA_GENERATE_OVER_1 }) };

const STRANDS_WITHOUT_FACTORY = `
console.log(String(await new A2AAgent({ url: process.env.AGENT_URL }).invoke(process.argv[2])));`;

export const PLAIN_STRANDS = { ask: snippet('strands.mjs', { ending: STRANDS_WITHOUT_FACTORY }) };
export const ADK_ERRORS = { ask: snippet('adk.mjs', { read: ({ stderr }) => stderr }) };
