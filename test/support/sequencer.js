import Sequencer from '@jest/test-sequencer';

/** These wait on long timers or start many servers. Begun late, one of them would run on alone at the end. */
const SLOW =
  /operations|starting|outages|scale-out|services|endurance|main-job|bounds|state-machine|durability|answering|invoke.errors/;

/** Jest runs the slowest files first, but in a fresh clone it knows only their sizes. */
export default class SlowFilesFirst extends Sequencer {
  sort(tests) {
    const isSlow = (test) => test.duration === undefined && SLOW.test(test.path);
    return super.sort(tests).sort((a, b) => isSlow(b) - isSlow(a));
  }
}
