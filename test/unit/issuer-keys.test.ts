import { jest } from '@jest/globals';
import { CompactSign, createLocalJWKSet } from 'jose';
import { IssuerKeys } from '../../dist/apps/api/src/identity/verifying/issuer-keys.js';
import { newKey } from '../identity/support.js';

beforeEach(() => jest.useFakeTimers({ doNotFake: ['nextTick', 'setImmediate', 'queueMicrotask'] }));
afterEach(() => jest.useRealTimers());

const signedBy = ({ alg, kid, privateKey }) =>
  new CompactSign(new Uint8Array(1)).setProtectedHeader({ alg, kid }).sign(privateKey);

async function setUp() {
  const issuer = { key: await newKey(), away: false, fetches: 0 };
  const keys = new IssuerKeys(async () => {
    issuer.fetches++;
    if (issuer.away) throw new Error('away');
    return createLocalJWKSet({ keys: [issuer.key.jwk] });
  });
  const token = await signedBy(issuer.key);
  expect(await keys.signed(token)).toBe(true);
  return { issuer, keys, token };
}

test('a withdrawn key is believed for five minutes, also for a token that has passed before', async () => {
  const { issuer, keys, token } = await setUp();
  issuer.key = await newKey();
  jest.advanceTimersByTime(299_999);
  expect(await keys.signed(token)).toBe(true);
  jest.advanceTimersByTime(1);
  expect([await keys.signed(token), issuer.fetches]).toEqual([false, 2]);
});

test('a forged token delays a new key by ten seconds at most', async () => {
  const { issuer, keys } = await setUp();
  expect(await keys.signed(await signedBy(await newKey()))).toBe(false);
  const token = await signedBy((issuer.key = await newKey()));
  jest.advanceTimersByTime(9999);
  expect([await keys.signed(token), issuer.fetches]).toEqual([false, 2]);
  jest.advanceTimersByTime(1);
  expect([await keys.signed(token), issuer.fetches]).toEqual([true, 3]);
});

test('stale keys decide nothing, and an issuer that is away is asked every two seconds', async () => {
  const { issuer, keys, token } = await setUp();
  issuer.away = true;
  jest.advanceTimersByTime(300_000);
  for (let tenths = 0; tenths < 50; tenths++) {
    await expect(keys.signed(token)).rejects.toThrow('away');
    jest.advanceTimersByTime(100);
  }
  expect(issuer.fetches).toBe(1 + 3);
});
