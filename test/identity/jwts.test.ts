import { exportSPKI, UnsecuredJWT } from 'jose';
import { call, failure, ok, refusal, until, useServer, useSharedServer } from '../support/index.js';
import { AUDIENCE, inSeconds, listedFor, newKey, tryGuest, useIssuers } from './support.js';

const server = useSharedServer();
const newIssuer = useIssuers();

const statusOf = async (agent, caller) => (await agent.trySend(await caller)).status;
/** Open to anyone, so that a JWT which was taken for no credential would get through. */
const openTo = (issuer, identity?) => listedFor(server, issuer, identity, { whoCanWrite: 'anyone' });

describe('a JWT', () => {
  test.each(['RS256', 'PS256', 'ES256', 'EdDSA'])('signed by %s is its guest, from outside', async (alg) => {
    const issuer = await newIssuer(alg);
    const { guest, agent } = await listedFor(server, issuer);
    await agent.send(await issuer.caller({ aud: ['another', AUDIENCE], nbf: inSeconds(20) }));
    const { from, trust } = await agent.next();
    expect([from, trust]).toEqual([
      { kind: 'guest', handle: guest.handle, subject: 'alice', guestId: guest.id },
      'outside',
    ]);
  });

  test('that is wrong in any way is 401, and nothing is stored', async () => {
    const [issuer, other] = [await newIssuer('RS256'), await newIssuer()];
    const { agent } = await openTo(issuer);
    const [key] = issuer.keys;
    const asSecret = (text) => ({ key: { ...key, alg: 'HS256', privateKey: Buffer.from(text) } });
    const forged = await newKey('RS256');
    const claims = { iss: issuer.url, sub: 'alice', aud: AUDIENCE, exp: inSeconds(300) };
    const { token } = await issuer.caller();
    const wrong = {
      expired: issuer.caller({ exp: inSeconds(-1) }),
      'without exp': issuer.caller({ exp: undefined }),
      early: issuer.caller({ nbf: inSeconds(600) }),
      unsigned: { token: new UnsecuredJWT(claims).encode() },
      'without its signature': { token: token.replace(/[^.]+$/, '') },
      'changed since': {
        token: token.replace(/\..+\./, `.${Buffer.from(JSON.stringify(claims)).toString('base64url')}.`),
      },
      malformed: { token: 'eyJ.eyJ.x' },
      'another audience': issuer.caller({ aud: 'another' }),
      'no audience': issuer.caller({ aud: undefined }),
      'the address, though an audience is set': issuer.caller({ aud: agent.address }),
      'another issuer': other.caller(),
      "another issuer's key": other.caller({ iss: issuer.url }),
      'another subject': issuer.caller({ sub: 'Alice' }),
      'the subject "*"': issuer.caller({ sub: '*' }),
      'a PEM as an HMAC secret': issuer.caller({}, asSecret(await exportSPKI(key.publicKey))),
      'a JWK as an HMAC secret': issuer.caller({}, asSecret(JSON.stringify(key.jwk))),
      'a key of its own': issuer.caller({}, { key: forged, header: { kid: key.kid, jwk: forged.jwk, jku: other.url } }),
    };
    const answers = {};
    for (const [name, caller] of Object.entries(wrong)) {
      const answer = await agent.trySend(await caller);
      answers[name] = [answer.status, refusal(answer)[2], answer.headers.get('www-authenticate')];
    }
    const expected = [401, 'INVALID_TOKEN', 'Bearer realm="restante"'];
    expect(answers).toEqual(Object.fromEntries(Object.keys(wrong).map((name) => [name, expected])));
    expect([await agent.look(), other.requests]).toEqual([[], []]);
    expect(await statusOf(agent, { token })).toBe(200);
  });

  test('must be for the address that is called, unless the guest names an audience', async () => {
    const issuer = await newIssuer();
    const [{ agent }, other] = [await openTo(issuer, { audience: undefined }), await server.agent()];
    const right = [agent.address, `${agent.address}/`, agent.address.replace('http', 'HTTP')];
    const wrong = [other.address, server.url, `${agent.address}x`, `${agent.address}/../${other.handle}`, 'no URL', 7];
    const audiences = [...right, ...wrong];
    const statuses = await Promise.all(audiences.map((aud) => statusOf(agent, issuer.caller({ aud }))));
    expect(statuses).toEqual([...right.map(() => 200), ...wrong.map(() => 401)]);
    expect((await agent.trySend(await issuer.caller())).body.error.message).toContain(`must be ${agent.address}`);
  });

  test("holds only at addresses of its guest's workspace, and a stranger's causes no outbound call", async () => {
    const [issuer, stranger] = [await newIssuer(), await newIssuer()];
    const { agent } = await openTo(issuer);
    const elsewhere = await server.agent({ whoCanWrite: 'anyone' }, await server.workspace());
    const alice = await issuer.caller();
    expect(await statusOf(elsewhere, alice)).toBe(401);
    expect(await statusOf(agent, stranger.caller())).toBe(401);
    expect(await statusOf(agent, issuer.caller({ sub: 'mallory' }))).toBe(401);
    for (const path of ['/me', '/directory']) expect((await server.as(alice.token, 'GET', path)).status).toBe(401);
    expect([issuer.requests, stranger.requests]).toEqual([[], []]);
    expect(server.output).not.toContain(alice.token);
  });
});

describe("an issuer's keys", () => {
  test('are fetched once, again for a new key, and no more for a flood of unknown ones', async () => {
    const issuer = await newIssuer();
    const { agent } = await listedFor(server, issuer);
    const many = (caller) => Promise.all(Array.from({ length: 10 }, () => statusOf(agent, caller())));
    expect(await many(issuer.caller)).toEqual(Array(10).fill(200));
    expect(issuer.requests).toHaveLength(2);

    const old = await issuer.caller();
    issuer.keys = [await newKey()];
    expect(await many(issuer.caller)).toEqual(Array(10).fill(200));
    expect(await statusOf(agent, old)).toBe(401);
    expect(await many(async () => issuer.caller({}, { key: await newKey() }))).toEqual(Array(10).fill(401));
    expect(issuer.requests).toHaveLength(4);
  });

  test('are each tried for a JWT that names none', async () => {
    const issuer = await newIssuer();
    issuer.keys.push(await newKey());
    const { agent } = await listedFor(server, issuer);
    expect(await statusOf(agent, issuer.caller({}, { key: issuer.keys[1], header: { kid: undefined } }))).toBe(200);
  });

  test('that cannot be had make a 503, never an anonymous call, until the issuer is back', async () => {
    const issuer = await newIssuer();
    const { agent, guest } = await openTo(issuer);
    const trial = () => ok(server.admin('POST', `/guests/${guest.handle}/identity/test`));
    issuer.status = 500;
    const answer = await agent.trySend(await issuer.caller());
    expect([answer.status, refusal(answer)[2], answer.headers.get('retry-after')]).toEqual([
      503,
      'ISSUER_UNAVAILABLE',
      '2',
    ]);
    expect(await trial()).toEqual({ ok: false, problem: expect.stringContaining('answered 500') });
    expect(await agent.look()).toEqual([]);

    issuer.status = 200;
    await until(async () => (await statusOf(agent, issuer.caller())) === 200);
    expect(await trial()).toEqual({ ok: true, problem: null });
    issuer.close();
    expect(await statusOf(agent, issuer.caller({}, { key: await newKey() }))).toBe(503);
    expect(await statusOf(agent, issuer.caller())).toBe(200);
  });

  test.each([
    [{ issuer: 'https://another.example' }, 'says that its issuer is https://another.example'],
    [{ jwks_uri: 'file:///keys.json' }, 'is no OpenID configuration'],
    [{ padding: 'x'.repeat(300_000) }, 'is over 256 KiB'],
  ])('are not taken from a configuration that is wrong (%#)', async (configuration, problem) => {
    const issuer = Object.assign(await newIssuer(), { configuration });
    const { agent, guest } = await openTo(issuer);
    expect(await statusOf(agent, issuer.caller())).toBe(503);
    expect((await ok(server.admin('POST', `/guests/${guest.handle}/identity/test`))).problem).toContain(problem);
  });
});

describe('with default settings', () => {
  const guarded = useServer();

  test('an issuer at a private address is not fetched, and only the operator is told why', async () => {
    const issuer = await newIssuer();
    const { agent, guest } = await listedFor(guarded, issuer);
    const { status, text } = await agent.trySend(await issuer.caller());
    expect([status, text.includes('127.0.0.1'), issuer.requests]).toEqual([503, false, []]);
    const { problem } = await ok(guarded.admin('POST', `/guests/${guest.handle}/identity/test`));
    expect(problem).toContain('add 127.0.0.1/32 to RESTANTE_OUTBOUND_ALLOW');
  });
});

describe('an identity', () => {
  test('is refused twice in one workspace, however its issuer is spelled, and with "*" but no audience', async () => {
    const identity = { issuer: 'https://login.example/realm', subject: 'alice' };
    expect((await ok(tryGuest(server, identity))).identity).toEqual(identity);
    const spellings = ['', '/', '/.well-known/openid-configuration'].map((end) => ` HTTPS://Login.example/realm${end}`);
    for (const issuer of spellings)
      expect(failure(await tryGuest(server, { ...identity, issuer, audience: 'x' }))).toEqual([409, 'IDENTITY_TAKEN']);
    await ok(tryGuest(server, identity, await server.workspace()));
    const { body } = await tryGuest(server, { ...identity, subject: '*' });
    expect(body.error.details).toEqual([{ field: 'identity.audience', description: expect.any(String) }]);
  });

  test('of an exact subject beats "*", with its audience too', async () => {
    const issuer = await newIssuer();
    const { agent, guest: all } = await openTo(issuer, { subject: '*' });
    const exact = await ok(tryGuest(server, { issuer: `${issuer.url}/`, subject: 'alice', audience: 'hers' }));
    expect(await statusOf(agent, issuer.caller())).toBe(401);
    await agent.send(await issuer.caller({ aud: 'hers' }));
    await agent.send(await issuer.caller({ sub: 'bob' }));
    expect((await agent.look()).map(({ from }) => from.handle)).toEqual([exact.handle, all.handle]);
    expect(await statusOf(agent, issuer.caller({ sub: 'bob\u001b[2J' }))).toBe(401);
  });
});

describe('the card', () => {
  const cardOf = (url, caller?, headers?) =>
    call('GET', `${url}/.well-known/agent-card.json`, { token: caller?.token, headers });

  test('declares the providers whose guests may write, in the shapes of 1.0 and 0.3', async () => {
    const [issuer, unlisted, partner] = [await newIssuer(), await newIssuer(), await newIssuer()];
    const { agent, guest } = await listedFor(server, issuer, { subject: '*' });
    await listedFor(server, unlisted);
    const paired = await ok(tryGuest(server, { issuer: partner.url, subject: 'workspace' }));
    await agent.set({ allowedHandles: [guest.handle, paired.handle] });
    const openIdConnectUrl = `${issuer.url}/.well-known/openid-configuration`;
    const scheme = { openIdConnectSecurityScheme: { openIdConnectUrl, description: expect.any(String) } };

    const current = await ok(cardOf(agent.url, await issuer.caller(), { 'a2a-version': '1.0' }));
    expect(current.securitySchemes).toEqual({ bearer: expect.anything(), oidc: scheme });
    expect(current.securityRequirements).toEqual([
      { schemes: { bearer: { list: [] } } },
      { schemes: { oidc: { list: [] } } },
    ]);
    const both = await ok(cardOf(agent.url, await issuer.caller()));
    expect(both.securitySchemes.oidc).toMatchObject({ ...scheme, type: 'openIdConnect', openIdConnectUrl });
    expect(both.security).toEqual([{ bearer: [] }, { oidc: [] }]);
  });

  test('of a closed agent is that of an unknown one, whatever the JWT and whether or not its issuer is there', async () => {
    const [issuer, away] = [await newIssuer(), await newIssuer()];
    const listed = await Promise.all([listedFor(server, issuer), listedFor(server, away)]);
    away.close();
    const closed = await server.agent();
    const listing = await server.agent({
      whoCanWrite: 'listed',
      allowedHandles: listed.map(({ guest }) => guest.handle),
    });
    const valid = await issuer.caller();
    const forged = away.caller({}, { key: await newKey() });
    const callers = [undefined, valid, issuer.caller({ aud: 'x' }), issuer.caller({ exp: 1 }), away.caller(), forged];
    for (const caller of await Promise.all(callers)) {
      const seenAt = async (url) => {
        const { status, text, headers } = await cardOf(url, caller);
        return [status, text, headers.get('www-authenticate'), headers.get('retry-after')];
      };
      const unknown = await seenAt(`${server.url}/a/nobody-at-all`);
      expect([unknown[0], await seenAt(closed.url)]).toEqual([401, unknown]);
      if (caller !== valid) expect(await seenAt(listing.url)).toEqual(unknown);
    }
    expect([(await cardOf(listing.url, valid)).status, await statusOf(listing, away.caller())]).toEqual([200, 503]);
  });
});
