import type { OpenAI } from 'openai';
import type { OutboundClient } from '#outbound';

/** An OpenAI-compatible service. */
export interface Endpoint {
  baseUrl: string;
  model: string;
  apiKey?: string;
}

function watched(response: Response, onBytes: () => void): Response {
  const watch = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      onBytes();
      controller.enqueue(chunk);
    },
  });
  return new Response(response.body?.pipeThrough(watch), response);
}

/**
 * A client of the `openai` library behind the outbound guard. It is slow to load, so it loads on first use. `onBytes`
 * also hears of what the library skips, such as keep-alive comments.
 */
export async function openClient(
  outbound: OutboundClient,
  { baseUrl, apiKey }: Endpoint,
  { onBytes, traceparent }: { onBytes?: () => void; traceparent?: string } = {},
): Promise<OpenAI> {
  const { OpenAI } = await import('openai');
  const { origin, pathname, searchParams } = new URL(baseUrl);
  // The library adds headers from OPENAI_* variables, which are the server's and not this endpoint's: ours replace all.
  const headers = {
    accept: 'application/json',
    'content-type': 'application/json',
    'user-agent': 'Restante',
    ...(traceparent && { traceparent }),
    ...(apiKey && { authorization: `Bearer ${apiKey}` }),
    // Azure's versioned API takes its keys here.
    ...(apiKey && searchParams.has('api-version') && { 'api-key': apiKey }),
  };

  class Client extends OpenAI {
    /** The library keeps only a body's `error`, and other services put theirs elsewhere. */
    protected override makeStatusError(
      status: number,
      json: object | undefined,
      text: string | undefined,
      sent: Headers,
    ) {
      return super.makeStatusError(status, { error: json ?? text }, text, sent);
    }
  }
  return new Client({
    baseURL: origin + pathname,
    defaultQuery: Object.fromEntries(searchParams),
    apiKey: 'replaced',
    maxRetries: 0,
    logLevel: 'off',
    fetch: async (url, init) => {
      const response = await outbound.fetch(url, { ...init, headers });
      return onBytes ? watched(response, onBytes) : response;
    },
  });
}
