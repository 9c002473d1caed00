import { fixForCertificate, isLoopback, reasonOf, type Settings } from '../config/index.js';
import { fine, type Observation, problem, warning } from './finding.js';

const TIMEOUT_MS = 10_000;

/** Calls the URL as a caller would. No token is sent, since it may lead to somebody else's server. */
export async function checkPublicUrl(url: string, { trustProxy }: Settings): Promise<Observation[]> {
  const { protocol, hostname } = new URL(url);
  const observations = [await probe(url)];
  if (protocol === 'http:' && !isLoopback(hostname)) {
    observations.push(warning('Tokens and messages travel unencrypted.', 'Put a TLS proxy in front, and use https.'));
  }
  if (protocol === 'https:' && trustProxy === false) {
    const fix = "Set RESTANTE_TRUST_PROXY to the proxy's address.";
    observations.push(warning('Behind a proxy, all anonymous callers count as one address.', fix));
  }
  if (trustProxy === true) {
    const fix = "Set RESTANTE_TRUST_PROXY to the proxy's address, or to the number of proxies.";
    observations.push(warning('Callers can choose their own address with X-Forwarded-For.', fix));
  }
  return observations;
}

async function probe(url: string): Promise<Observation> {
  const get = (path: string) => fetch(url + path, { redirect: 'manual', signal: AbortSignal.timeout(TIMEOUT_MS) });
  try {
    const response = await get('/api/v1/openapi.json');
    const description = (await response.json().catch(() => null)) as {
      info?: { title?: string };
      servers?: { url?: string }[];
    } | null;
    if (response.status >= 300 && response.status < 400) {
      return problem(`${url} redirects, and clients do not follow.`, 'Set RESTANTE_PUBLIC_URL to where it leads.');
    }
    if (description?.info?.title !== 'Restante') {
      const fix =
        'End RESTANTE_PUBLIC_URL with the proxy\'s path prefix, if it has one. The proxy must take that off, and pass the rest to a server in the role "api" or "all".';
      return problem(`${url} answers HTTP ${response.status}, and not as Restante's API does.`, fix);
    }
    const announced = description.servers?.[0]?.url ?? 'no URL';
    if (announced !== url) {
      const fix = 'Restart the server with this RESTANTE_PUBLIC_URL.';
      return problem(`The server at ${url} tells callers to use ${announced}.`, fix);
    }
    const ready = await get('/readyz');
    const state = (await ready.json().catch(() => null)) as { status?: string; error?: { code?: string } } | null;
    if (ready.status === 503) {
      return problem(`The server at ${url} is not ready (${state?.error?.code ?? 'HTTP 503'}).`, 'Read its log.');
    }
    return state?.status === 'degraded'
      ? problem(`The server at ${url} runs no jobs.`, 'Read its log.')
      : fine(`${url} leads to a Restante server that goes by that URL.`);
  } catch (error) {
    const fix =
      fixForCertificate(error) ??
      "Start the server. If it runs, check RESTANTE_PUBLIC_URL, the proxy and the proxy's certificate.";
    return problem(`${url} cannot be reached: ${reasonOf(error)}.`, fix);
  }
}
