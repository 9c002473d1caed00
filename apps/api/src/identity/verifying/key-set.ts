import { createLocalJWKSet } from 'jose';
import { findBlockedAddress, notReached, type OutboundClient } from '#outbound';
import { isObject } from '#protocol';
import { isHttpUrl } from '../../http/index.js';
import { canonicalIssuer, DISCOVERY_PATH } from '../../workspaces/index.js';

const TIMEOUT_SECONDS = 5;
const MOST_BYTES = 256 * 1024;

export type KeySet = ReturnType<typeof createLocalJWKSet>;

/** Its message is for operators, since it may name addresses that callers should not learn. */
export class IssuerProblem extends Error {}

function unreached(url: string, error: unknown, timedOut: boolean): IssuerProblem {
  if (error instanceof IssuerProblem) return error;
  const blocked = findBlockedAddress(error);
  if (blocked) return new IssuerProblem(blocked.withAdvice());
  if (timedOut) return new IssuerProblem(`${url} gave no answer within ${TIMEOUT_SECONDS} s.`);
  if (error instanceof SyntaxError) return new IssuerProblem(`${url} is not JSON.`);
  return new IssuerProblem(notReached(url, error));
}

async function readJson(outbound: OutboundClient, url: string, signal: AbortSignal): Promise<Record<string, unknown>> {
  try {
    const response = await outbound.fetch(url, { signal, headers: { 'user-agent': 'Restante' } });
    if (response.status !== 200) {
      await response.body?.cancel();
      throw new IssuerProblem(`${url} answered ${response.status}.`);
    }
    const chunks: Uint8Array[] = [];
    let bytes = 0;
    for await (const chunk of (response.body ?? []) as AsyncIterable<Uint8Array>) {
      if ((bytes += chunk.length) > MOST_BYTES) throw new IssuerProblem(`${url} is over ${MOST_BYTES / 1024} KiB.`);
      chunks.push(chunk);
    }
    const document: unknown = JSON.parse(new TextDecoder().decode(Buffer.concat(chunks)));
    return isObject(document) ? document : {};
  } catch (error) {
    throw unreached(url, error, signal.aborted);
  }
}

/** Finds an issuer's keys by OpenID discovery. `issuer` is canonical. */
export async function fetchKeySet(outbound: OutboundClient, issuer: string): Promise<KeySet> {
  const signal = AbortSignal.timeout(TIMEOUT_SECONDS * 1000);
  const at = issuer + DISCOVERY_PATH;
  const { issuer: named, jwks_uri: keysAt } = await readJson(outbound, at, signal);
  if (typeof named !== 'string' || typeof keysAt !== 'string' || !isHttpUrl(named) || !isHttpUrl(keysAt)) {
    throw new IssuerProblem(`${at} is no OpenID configuration: it must name an issuer and a jwks_uri.`);
  }
  if (canonicalIssuer(named) !== issuer) throw new IssuerProblem(`${at} says that its issuer is ${named}.`);
  if (issuer.startsWith('https:') && new URL(keysAt).protocol !== 'https:') {
    throw new IssuerProblem(`${at} has its keys at ${keysAt}, which is not https.`);
  }
  const { keys } = await readJson(outbound, keysAt, signal);
  if (!Array.isArray(keys) || keys.length === 0 || !keys.every(isObject)) {
    throw new IssuerProblem(`${keysAt} holds no keys.`);
  }
  return createLocalJWKSet({ keys });
}
