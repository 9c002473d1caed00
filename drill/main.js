import { Command, Option } from 'commander';
import { countFrom } from '../scripts/support/arguments.js';
import { tally } from '../test/support/until.js';
import { FAULTS } from './faults.js';
import { Partners } from './partners.js';
import { runStage } from './run-stage.js';
import { Stage } from './stage.js';

const FULL = {
  redis: { messages: 9000, faults: 55 },
  postgres: { messages: 8000, faults: 36 },
  embedded: { messages: 3000, faults: 15 },
};
const shortForm = (setUp) => ({ messages: 400, faults: Object.keys(FAULTS[setUp]).length });

const PARTNERS = { full: { conversations: 600, kills: 12 }, short: { conversations: 60, kills: 2 } };

/** A run that has to fail in these ways, or the checker proves nothing. */
const CONTROL = { setUp: 'postgres', messages: 200, faults: 0, breakOutbox: true, patience: 10 };
const CONTROL_BREAKS = ['nothing stuck', 'no answer twice in an inbox'];

const DETAILS_SHOWN = 10;

const count = countFrom(0);

const { short, only, seed, ...sizes } = new Command('npm run drill --')
  .description("Runs callers and agents against real processes while faults strike, then checks the callers' ledger.")
  .option('--short', 'each kind of fault once')
  .addOption(new Option('--only <stage>', 'run one stage').choices([...Object.keys(FULL), 'partners', 'control']))
  .option('--seed <text>', 'decides the messages, and the faults with their order and timing', '1')
  .option('--messages <n>', 'new tasks in each stage', count)
  .option('--faults <n>', 'faults in each stage', count)
  .parse()
  .opts();

let stage;
for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => stop(`Stopped by ${signal}.`));
process.once('uncaughtException', stop);

async function stop(why) {
  console.error(why);
  process.on('uncaughtException', () => undefined);
  await stage?.close();
  process.exit(1);
}

const listed = (counts) => Object.entries(counts).map(([name, times]) => `${name}: ${times}`);

async function perform(name, plan) {
  console.log(`\n== ${name}, seed ${seed}`);
  const started = Date.now();
  const seconds = () => Math.round((Date.now() - started) / 1000);
  stage = new Stage();
  const result = await runStage(stage, { ...plan, seed }, (text) => console.error(`${seconds()} s  ${text}`));
  await stage.close();
  const { accepted = 0, refused = 0, unanswered = 0, cleared = 0 } = result.events;
  console.log(`Faults: ${listed(result.faults).join('; ') || 'none'}`);
  console.log(`Messages: ${accepted} accepted, ${refused} refused, ${unanswered} anonymous ones without an answer`);
  console.log(`The operator made ${cleared} decisions`);
  console.log(`Tasks: ${listed(result.endings).join(', ')}. Agents ignored ${result.ignored} on purpose`);
  console.log(`Failed, by what their agent meant to do: ${listed(result.failedPlans).join(', ') || 'none'}`);
  return judged(result.broken, seconds());
}

async function performPartners({ conversations, kills }) {
  console.log(`\n== partners, seed ${seed}`);
  const started = Date.now();
  const seconds = () => Math.round((Date.now() - started) / 1000);
  stage = new Partners();
  const broken = await stage.run({ conversations, kills, seed }, (text) => console.error(`${seconds()} s  ${text}`));
  await stage.close();
  console.log(`${conversations} conversations between two servers, through ${kills} kills`);
  return judged(broken, seconds());
}

/** Prints what was broken, and returns the rules. */
function judged(broken, seconds) {
  for (const [rule, times] of Object.entries(tally(broken.map(({ rule }) => rule)))) {
    console.log(`Broken ${times} times: ${rule}`);
    const details = tally(broken.filter((entry) => entry.rule === rule).map(({ detail }) => detail));
    for (const line of listed(details).slice(0, DETAILS_SHOWN)) console.log(`  ${line}`);
  }
  console.log(`${broken.length} violations in ${seconds} s`);
  return broken.map(({ rule }) => rule);
}

const failed = [];
for (const setUp of Object.keys(FULL).filter((name) => (only ?? name) === name)) {
  const broken = await perform(setUp, { setUp, ...(short ? shortForm(setUp) : FULL[setUp]), ...sizes });
  if (broken.length > 0) failed.push(setUp);
}
if ((only ?? 'partners') === 'partners') {
  const { conversations, kills } = PARTNERS[short ? 'short' : 'full'];
  const broken = await performPartners({
    conversations: sizes.messages ?? conversations,
    kills: sizes.faults ?? kills,
  });
  if (broken.length > 0) failed.push('partners');
}
if ((only ?? 'control') === 'control') {
  const broken = await perform('control: the outbox is broken on purpose, so violations must follow', CONTROL);
  if (!CONTROL_BREAKS.every((rule) => broken.includes(rule))) failed.push('control');
}
console.log(failed.length > 0 ? `\nFAILED: ${failed.join(', ')}` : '\nThe drill passed.');
process.exit(failed.length > 0 ? 1 : 0);
