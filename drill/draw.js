/** What an agent does with a message. `enclose` answers with an inline file, and `attach` with an uploaded one. */
const COMMON = { answer: 56, progress: 8, ask: 10, cancel: 6, reject: 3, dawdle: 2 };
const WITH_FILES = { enclose: 4, attach: 4 };
/** The library does none of these. */
const CARELESS = { release: 3, forget: 3, ignore: 1 };
/** The agent asks its operator, or the operator turns the message down. */
const WITH_OPERATOR = { answer: 30, consult: 20, spam: 10 };

/** `share` is out of 100 tasks. `waits` and `files` are the chances that a caller waits, and that it sends a file. */
const AGENTS = {
  library: { share: 46, waits: 0.7, files: 0.08, plans: { ...COMMON, ...WITH_FILES } },
  polling: { share: 24, waits: 0.3, files: 0.08, plans: { ...COMMON, ...WITH_FILES, ...CARELESS } },
  limited: { share: 10, waits: 0.3, files: 0, plans: { ...COMMON, ...CARELESS } },
  guarded: { share: 7, waits: 0.3, files: 0, plans: { ...COMMON, ...CARELESS, ...WITH_OPERATOR } },
  hooked: { share: 7, waits: 0.3, files: 0.08, plans: { ...COMMON, ...WITH_FILES, ...CARELESS } },
  command: { share: 3, waits: 0.3, files: 0 },
  hosted: { share: 3, waits: 0.3, files: 0 },
};
const SHARES = Object.fromEntries(Object.entries(AGENTS).map(([name, { share }]) => [name, share]));
const CALLERS = { member: 4, guest: 2, desk: 3, anonymous: 1 };

/** Two thirds of the outside messages that the limited agent will get, which are 3 in 10 of its own. */
export const hourlyLimitFor = (tasks) => Math.ceil(((tasks * SHARES.limited) / 100) * 0.2);

const drawVersion = (dice) => (dice.chance(0.3) ? '0.3' : '1.0');

/** Draws the commonest trip, which costs the least: a question to the library's agent, whose caller mostly waits. */
export function drawPlainTask(dice) {
  const [caller, waits] = [dice.pick(['member', 'guest']), dice.chance(0.9)];
  return { caller, agent: 'library', plan: 'answer', version: drawVersion(dice), waits };
}

/** Draws any task: who sends it, to whom and how, and what then happens to it. */
export function drawTask(dice) {
  const [caller, agent] = [dice.weighted(CALLERS), dice.weighted(SHARES)];
  const { plans, waits, files } = AGENTS[agent];
  // An anonymous send cannot be repeated safely, so its task must be able to end without its caller.
  const plan = caller === 'anonymous' || !plans ? 'answer' : dice.weighted(plans);
  const pushes = caller !== 'anonymous' && dice.chance(0.05);
  return {
    caller,
    agent,
    plan,
    pushes,
    version: drawVersion(dice),
    waits: !pushes && plan !== 'cancel' && dice.chance(waits),
    file: dice.chance(files) ? dice.pick(['inline', 'uploaded']) : undefined,
  };
}
