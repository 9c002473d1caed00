import { Command, Option } from 'commander';
import { countFrom } from '../scripts/support/arguments.js';
import { MUST_BREAK, SABOTAGE } from './control.js';
import { FAULTS } from './faults.js';
import { Partners } from './partners.js';
import { printStage, printTable } from './report.js';
import { Stage } from './stage.js';

const FULL = {
  redis: { tasks: 48_000, faults: 152 },
  postgres: { tasks: 44_000, faults: 128 },
  embedded: { tasks: 8000, faults: 24 },
  partners: { tasks: 240, faults: 6 },
};
/** Of the tasks, except in the short form. The others cost several times as much. */
const PLAIN_SHARE = 0.8;
const shortForm = (name) =>
  name === 'partners' ? { tasks: 60, faults: 2 } : { tasks: 400, faults: Object.keys(FAULTS[name]).length };
const CONTROL = { setUp: 'postgres', tasks: 200, faults: 0, sabotage: SABOTAGE, patience: 10 };
const NAMES = [...Object.keys(FULL), 'control'];

const count = countFrom(0);

const { short, only, seed, ...sizes } = new Command('npm run drill --')
  .description("Runs callers and agents against real processes while faults strike, then checks the callers' ledger.")
  .option('--short', 'each kind of fault once')
  .addOption(new Option('--only <stages...>', 'run only these').choices(NAMES).default(NAMES, 'all'))
  .option('--seed <text>', 'decides the messages, and the faults with their order and timing', '1')
  .option('--tasks <n>', 'new tasks in each stage', count)
  .option('--faults <n>', 'faults in each stage', count)
  .parse()
  .opts();

const running = new Set();
for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => stop(`Stopped by ${signal}.`));
process.once('uncaughtException', stop);

async function stop(why) {
  console.error(why);
  process.on('uncaughtException', () => undefined);
  await Promise.allSettled([...running].map((stage) => stage.close()));
  process.exit(1);
}

function stageFor(name) {
  if (name === 'control') return new Stage({ ...CONTROL, seed, plainShare: 0 });
  const plan = {
    setUp: name,
    seed,
    plainShare: short ? 0 : PLAIN_SHARE,
    ...(short ? shortForm(name) : FULL[name]),
    ...sizes,
  };
  return name === 'partners' ? new Partners(plan) : new Stage(plan);
}

const begun = Date.now();
const seconds = () => Math.round((Date.now() - begun) / 1000);

async function perform(name, stage) {
  const result = { name, ...(await stage.run((text) => console.error(`${seconds()} s  ${name} ${text}`))) };
  await stage.close();
  running.delete(stage);
  const missing = Object.keys(result.traffic).filter((kind) => result.traffic[kind] === 0);
  result.broken.push(...missing.map((detail) => ({ rule: 'no kind of traffic missing', detail })));
  const rules = result.broken.map(({ rule }) => rule);
  const isControl = name === 'control';
  printStage({ ...result, seconds: seconds(), name: isControl ? 'control, where violations must follow' : name });
  return { ...result, passed: isControl ? MUST_BREAK.every((rule) => rules.includes(rule)) : rules.length === 0 };
}

// Stages spend most of their time waiting for a fault to pass, so they run side by side. They open one after the
// other, so that no two choose the same port.
const performing = [];
for (const name of NAMES.filter((name) => only.includes(name))) {
  const stage = stageFor(name);
  running.add(stage);
  await stage.open();
  performing.push(perform(name, stage).catch(stop));
}
const results = await Promise.all(performing);
const failed = results.filter(({ passed }) => !passed).map(({ name }) => name);
printTable(results.filter(({ name }) => name !== 'control'));
console.log(
  `\n${failed.length > 0 ? `FAILED: ${failed.join(', ')}` : 'The drill passed'}. Seed ${seed}, ${seconds()} s.`,
);
process.exit(failed.length > 0 ? 1 : 0);
