import { setImmediate } from 'node:timers/promises';
import { OverloadedError } from '../../dist/libs/database/src/errors.js';
import { Grouper } from '../../dist/libs/database/src/grouper.js';

/** A grouper whose groups end when the test says so. An input's first letter names its lane. */
function heldGrouper(groupSize?) {
  const groups = [];
  const outcomes = {};
  const grouper = new Grouper(
    (inputs) => new Promise((resolve, reject) => groups.push({ inputs, resolve, reject })),
    groupSize,
  );
  return {
    /** Each settled input's output or error. */
    outcomes,
    started: () => groups.map(({ inputs }) => inputs.join(' ')),
    runTogether(...inputs) {
      for (const input of inputs) {
        const note = (outcome) => (outcomes[input] = outcome);
        grouper.run(input[0], input).then(note, note);
      }
      return setImmediate();
    },
    /** Each in a turn of the event loop of its own. */
    async run(...inputs) {
      for (const input of inputs) await this.runTogether(input);
    },
    finish(index) {
      groups[index].resolve(groups[index].inputs.map((input) => input.toUpperCase()));
      return setImmediate();
    },
    fail(index, error) {
      groups[index].reject(error);
      return setImmediate();
    },
  };
}

const inLane = (lane, count, from = 0) => Array.from({ length: count }, (_, index) => `${lane}${from + index}`);

describe('forming groups', () => {
  test('a lone input starts in the same turn, without a timer', async () => {
    const grouper = heldGrouper();
    await grouper.run('a1');
    expect(grouper.started()).toEqual(['a1']);
  });

  test('what arrives in one turn is one group', async () => {
    const grouper = heldGrouper();
    await grouper.runTogether('a1', 'b1', 'a2');
    expect(grouper.started()).toEqual(['a1 a2 b1']);
  });

  test('what arrives meanwhile is the next group, and each input gets its own output', async () => {
    const grouper = heldGrouper();
    await grouper.run('a1', 'a2', 'a3');
    expect([grouper.started(), grouper.outcomes]).toEqual([['a1'], {}]);
    await grouper.finish(0);
    expect([grouper.started(), grouper.outcomes]).toEqual([['a1', 'a2 a3'], { a1: 'A1' }]);
    await grouper.finish(1);
    expect(grouper.outcomes).toEqual({ a1: 'A1', a2: 'A2', a3: 'A3' });
  });

  test('a group holds 64 inputs', async () => {
    const grouper = heldGrouper();
    await grouper.run(...inLane('a', 67));
    await grouper.finish(0);
    await grouper.finish(1);
    expect(grouper.started()).toEqual(['a0', inLane('a', 64, 1).join(' '), 'a65 a66']);
  });

  test('three groups run at once, and the lanes that waited share the next', async () => {
    const grouper = heldGrouper();
    await grouper.run('a1', 'b1', 'c1', 'd1', 'e1', 'd2', 'a2');
    expect(grouper.started()).toEqual(['a1', 'b1', 'c1']);
    await grouper.finish(1);
    expect(grouper.started()).toEqual(['a1', 'b1', 'c1', 'd1 d2 e1']);
  });

  test('a flood in one lane takes one slot, and holds up no other lane', async () => {
    const grouper = heldGrouper(2);
    await grouper.run(...inLane('a', 10), 'b1');
    await grouper.finish(0);
    expect(grouper.started()).toEqual(['a0', 'b1', 'a1 a2']);
  });

  test('a lane with more to run goes behind those that wait', async () => {
    const grouper = heldGrouper(2);
    await grouper.run('x1', 'y1', 'z1', ...inLane('a', 4), 'b1');
    for (const index of [2, 3, 4]) await grouper.finish(index);
    expect(grouper.started().slice(3)).toEqual(['a0 a1', 'b1 a2', 'a3']);
  });
});

describe('a group that fails', () => {
  async function failedWith(error) {
    const grouper = heldGrouper();
    await grouper.run('a0', 'a1', 'a2');
    await grouper.finish(0);
    await grouper.run('a3');
    await grouper.fail(1, error);
    return grouper;
  }

  test('is run again one input at a time, ahead of later ones, so that only the bad input fails', async () => {
    const grouper = await failedWith(new Error('one of them is bad'));
    expect(grouper.started().slice(2)).toEqual(['a1']);
    const refusal = new Error('this one is bad');
    await grouper.fail(2, refusal);
    await grouper.finish(3);
    expect(grouper.started().slice(2)).toEqual(['a1', 'a2', 'a3']);
    expect(grouper.outcomes).toEqual({ a0: 'A0', a1: refusal, a2: 'A2' });
  });

  test('is not run again if the database was away, and its lane goes on', async () => {
    const away = Object.assign(new Error('terminating connection'), { code: '57P01' });
    const grouper = await failedWith(away);
    expect(grouper.started().slice(2)).toEqual(['a3']);
    expect(grouper.outcomes).toEqual({ a0: 'A0', a1: away, a2: away });
  });

  test('by throwing at once gives its slot back', async () => {
    const grouper = new Grouper(() => {
      throw new Error('at once');
    });
    for (const lane of 'aabcd') await expect(grouper.run(lane, 1)).rejects.toThrow('at once');
  });
});

describe('too much waiting work', () => {
  const overloaded = expect.any(OverloadedError);

  test('is refused past 1,000 in a lane, while other lanes are served', async () => {
    const grouper = heldGrouper();
    await grouper.run(...inLane('a', 1 + 1000), 'a-more', 'b1');
    expect([grouper.outcomes, grouper.started()]).toEqual([{ 'a-more': overloaded }, ['a0', 'b1']]);
  });

  test('is refused past 5,000 in all, until a group has made room', async () => {
    const grouper = heldGrouper();
    await grouper.run('x1', 'y1', 'z1', ...[...'abcde'].flatMap((lane) => inLane(lane, 1000)), 'f-more');
    expect(grouper.outcomes).toEqual({ 'f-more': overloaded });
    await grouper.finish(0);
    await grouper.run(...inLane('f', 65));
    expect(grouper.outcomes).toEqual({ 'f-more': overloaded, x1: 'X1', f64: overloaded });
  });
});
