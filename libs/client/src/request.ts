import http, { type IncomingMessage } from 'node:http';
import https from 'node:https';
import { pipeline } from 'node:stream';

export interface HttpCall {
  method: string;
  headers: Record<string, string>;
  body?: string | Blob;
  signal?: AbortSignal;
  /** For how long nothing may pass in either direction. */
  silenceSeconds: number;
}

/** Resolves once the response's head has come. Not `fetch`, which costs a busy listener more than all else that it does. */
export function request(url: string, { method, headers, body, signal, silenceSeconds }: HttpCall) {
  return new Promise<IncomingMessage>((resolve, reject) => {
    const options = { method, headers, signal, timeout: silenceSeconds * 1000 };
    const call = (url.startsWith('https:') ? https : http).request(url, options);
    const giveUp = () => call.destroy(new Error('timed out'));
    call.on('error', reject).on('timeout', giveUp);
    call.on('response', (response) => {
      call.off('timeout', giveUp);
      // With bytes unread, the silence is our reader's own, and the time starts again.
      response.on('timeout', () => (response.readableLength > 0 ? response.setTimeout(options.timeout) : giveUp()));
      resolve(response);
    });
    if (body === undefined) call.end();
    else if (typeof body === 'string') call.setHeader('content-length', Buffer.byteLength(body)).end(body);
    else {
      pipeline(body.stream(), call.setHeader('content-length', body.size), (error) => error && reject(error));
      // A refusal may come early, and then the rest is not wanted.
      call.on('response', (early) => early.on('end', () => call.writableFinished || call.destroy()));
    }
  });
}
