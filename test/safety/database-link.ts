import { once } from 'node:events';
import { connect, createServer } from 'node:net';

/** A loopback relay in front of the tests' PostgreSQL or Redis, which can fail as a network does. */
export async function startDatabaseLink(databaseUrl) {
  const target = new URL(databaseUrl);
  const pairs = new Set();
  let state = 'up';
  let silenceAfter;

  const relay = createServer((near) => {
    link.onConnection?.();
    if (state === 'refusing') return near.resetAndDestroy();
    const pair = { near, far: connect(Number(target.port || 5432), target.hostname), lost: state === 'silent' };
    pairs.add(pair);
    for (const [from, to] of [
      [pair.near, pair.far],
      [pair.far, pair.near],
    ]) {
      from.on('error', () => undefined).on('close', () => pair.lost || to.destroy());
      from.on('data', (bytes) => {
        if (pair.lost) return;
        to.write(bytes);
        if (silenceAfter && bytes.includes(silenceAfter)) link.fallSilent();
      });
    }
  });
  await once(relay.listen(0, '127.0.0.1'), 'listening');

  const link = {
    url: Object.assign(new URL(target), { host: `127.0.0.1:${relay.address().port}` }).href,
    isSilent: () => state === 'silent',
    refuse() {
      state = 'refusing';
      for (const { near, far } of pairs) for (const socket of [near, far]) socket.destroy();
      pairs.clear();
    },
    /** Neither side hears of it, and the connections stay lost after `restore`, as after a failover. */
    fallSilent() {
      [state, silenceAfter] = ['silent', undefined];
      for (const pair of pairs) pair.lost = true;
    },
    fallSilentAfter: (text) => (silenceAfter = text),
    restore: () => (state = 'up'),
    close() {
      link.refuse();
      relay.close();
    },
  };
  return link;
}
