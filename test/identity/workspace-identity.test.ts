import { call, failure, ok, useSharedServer } from '../support/index.js';

const server = useSharedServer();

const issuerOf = async (slug) => (await ok(server.admin('GET', `/workspaces/${slug}`))).issuer;
const keysOf = async (slug) => (await ok(server.admin('GET', `/workspaces/${slug}/signing-keys`))).items;
const rotate = (slug, body = {}) => server.admin('POST', `/workspaces/${slug}/signing-keys/rotate`, body);
const ids = (keys) => keys.map(({ id, kid }) => id ?? kid);

async function published(issuer) {
  const configuration = await ok(call('GET', `${issuer}/.well-known/openid-configuration`));
  expect(configuration.issuer).toBe(issuer);
  return (await ok(call('GET', configuration.jwks_uri))).keys;
}

test('an issuer publishes two public keys, however many ask first, and stores the private ones sealed', async () => {
  const slug = await server.workspace();
  const issuer = await issuerOf(slug);
  const sets = await Promise.all(Array.from({ length: 5 }, () => published(issuer)));
  const keys = await keysOf(slug);
  expect(keys.map(({ state }) => state)).toEqual(['next', 'current']);
  for (const set of sets) expect(ids(set)).toEqual(ids(keys));
  expect(Object.keys(sets[0][0]).sort()).toEqual(['alg', 'crv', 'kid', 'kty', 'use', 'x', 'y']);
  expect(JSON.stringify(await server.sql('SELECT * FROM signing_keys'))).not.toMatch(/PRIVATE KEY|"d"/);
});

test("a deleted workspace's issuer is gone, and its slug's next holder gets another", async () => {
  const slug = await server.workspace();
  const issuer = await issuerOf(slug);
  await published(issuer);
  await ok(server.admin('DELETE', `/workspaces/${slug}`));
  expect((await ok(server.admin('POST', '/workspaces', { slug }))).issuer).not.toBe(issuer);
  for (const url of [issuer, `${issuer}/jwks.json`, `${server.url}/issuers/${slug}/jwks.json`])
    expect((await call('GET', url)).status).toBe(404);
});

test('a rotation signs with a key that was published already, and keeps the old one for a while', async () => {
  const slug = await server.workspace();
  const issuer = await issuerOf(slug);
  const [next, current] = await keysOf(slug);
  const { items } = await ok(rotate(slug));
  expect(items).toMatchObject([
    { state: 'next' },
    { id: next.id, state: 'current' },
    { id: current.id, state: 'retired' },
  ]);
  expect(ids(await published(issuer))).toEqual(ids(items));
  expect(failure(await rotate(slug))).toEqual([429, 'ROTATED_RECENTLY']);

  await server.sql('UPDATE signing_keys SET published_until = now() WHERE id = $1', [current.id]);
  expect(ids(await published(issuer))).toEqual(ids(items).slice(0, 2));
});

test('a revocation withdraws every key at once', async () => {
  const slug = await server.workspace();
  const before = ids((await ok(rotate(slug))).items);
  await ok(rotate(slug, { revoke: true }));
  const after = ids(await published(await issuerOf(slug)));
  expect(after).toHaveLength(2);
  expect(after.filter((id) => before.includes(id))).toEqual([]);
});
