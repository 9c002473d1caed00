import { KILL_OF_AN_API } from './faults.js';

const CUT_WAITS = 'Waiting calls cut and repeated';

const gotOutcome = ({ wait, state }) => wait && !/SUBMITTED|WORKING/.test(state);

/** Each kind of traffic, as an event of the ledger and which of its entries count. */
const KINDS = {
  'Messages over 1.0': ['accepted', ({ version }) => version === '1.0'],
  'Messages over 0.3': ['accepted', ({ version }) => version === '0.3'],
  'Anonymous messages': ['accepted', ({ caller }) => caller === 'anonymous'],
  'Follow-ups': ['accepted', ({ messageId, key }) => messageId !== key],
  'Outcomes handed to a waiting call over 1.0': ['shown', (entry) => gotOutcome(entry) && entry.version === '1.0'],
  'Outcomes handed to a waiting call over 0.3': ['shown', (entry) => gotOutcome(entry) && entry.version === '0.3'],
  [CUT_WAITS]: ['accepted', ({ waits, wasCut }) => waits && wasCut],
  "Answers by the library's listen": ['replied', ({ taken, byLibrary }) => taken && byLibrary],
  'Messages to a command': ['accepted', ({ agent }) => agent === 'command'],
  'Messages to a hosted agent': ['accepted', ({ agent }) => agent === 'hosted'],
  'Messages to a webhook': ['accepted', ({ agent }) => agent === 'hooked'],
  "Answers in a calling agent's inbox": ['notice', ({ kind }) => kind === 'answer'],
  Pushes: ['pushed', () => true],
  'Approvals of a message': ['cleared', ({ message }) => message],
  'Approvals of an answer': ['cleared', ({ original }) => original],
  'Inline files in messages': ['accepted', ({ file }) => file === 'inline'],
  'Uploaded files in messages': ['accepted', ({ file }) => file === 'uploaded'],
  'Inline files in answers': ['replied', ({ taken, way }) => taken && way === 'inline'],
  'Uploaded files in answers': ['replied', ({ taken, way }) => taken && way === 'uploaded'],
};

/** Counts each kind that a stage with these faults should have carried. */
export function countTraffic(ledger, struck) {
  const count = ([event, counts]) => ledger.filter((entry) => entry.event === event && counts(entry)).length;
  const traffic = Object.fromEntries(Object.entries(KINDS).map(([kind, entries]) => [kind, count(entries)]));
  if (!struck.includes(KILL_OF_AN_API) && traffic[CUT_WAITS] === 0) delete traffic[CUT_WAITS];
  return traffic;
}
