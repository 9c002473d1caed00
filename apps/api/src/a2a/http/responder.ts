import { Injectable } from '@nestjs/common';
import type { Response } from 'express';
import { Log, Shutdown, toDomainError } from '../../common/index.js';
import { forgetBody, sendJson } from '../../http/index.js';
import type { TaskStream } from '../streams/streams.service.js';
import { BEAT_MS, EventStream, UNBUFFERED } from './event-stream.js';
import { OpenStreams } from './open-streams.js';
import type { Wording } from './wording.js';

const QUIET_MS = 1000;

/** An operation's result, or what a translation makes of one. */
export type Answer =
  { value: unknown } | { later: Promise<unknown> } | { stream: TaskStream } | { events: AsyncIterable<object[]> };

/** Writes an operation's result as an HTTP response: JSON, or server-sent events. */
@Injectable()
export class Responder {
  constructor(
    private readonly streams: OpenStreams,
    private readonly shutdown: Shutdown,
    private readonly log: Log,
  ) {}

  /** Resolves once a stream's first event is out, and the stream then runs by itself. */
  async respond(response: Response, wording: Wording, answer: Answer): Promise<void> {
    // A wait may last minutes and a stream hours, and neither must hold the message.
    forgetBody(response.req);
    if ('value' in answer) sendJson(response, 200, wording.result(answer.value), wording.contentType);
    else if ('later' in answer) await sendWhenReady(response, wording, answer.later);
    else if ('events' in answer) await this.stream(response, wording, [], answer.events);
    else await this.stream(response, wording, [{ task: answer.stream.task }], answer.stream.updates);
  }

  private async stream(
    response: Response,
    wording: Wording,
    first: object[],
    rest: AsyncIterable<object[]>,
  ): Promise<void> {
    const stream = new EventStream(response, wording, this.shutdown.signalFor(response));
    this.streams.add(stream, response);
    await stream.send(first);
    // Not awaited, so that the request's own variables are let go.
    void this.feed(stream, rest[Symbol.asyncIterator]());
  }

  /** Ends the stream whatever happens, and never rejects. */
  private async feed(stream: EventStream, batches: AsyncIterator<object[]>): Promise<void> {
    try {
      // Not `for await`, whose variable would hold the last batch.
      while (await sendNext(stream, batches));
      stream.end();
    } catch (cause) {
      const error = toDomainError(cause);
      if (error.kind === 'internal') this.log.error('A stream failed', cause);
      stream.end(error);
    }
  }
}

async function sendNext(stream: EventStream, batches: AsyncIterator<object[]>): Promise<boolean> {
  const batch = await batches.next();
  if (!batch.done) await stream.send(batch.value);
  return !batch.done;
}

/** JSON may start with spaces, and they keep clients and proxies from timing out on a long wait. */
async function sendWhenReady(
  response: Response,
  { result, contentType = 'application/json' }: Wording,
  later: Promise<unknown>,
): Promise<void> {
  const sendSpace = () => {
    if (!response.headersSent) response.writeHead(200, { 'Content-Type': contentType, ...UNBUFFERED });
    response.write(' ');
    timer = setTimeout(sendSpace, BEAT_MS);
  };
  let timer = setTimeout(sendSpace, QUIET_MS);
  const value = await later.finally(() => clearTimeout(timer));
  sendJson(response, 200, result(value), contentType);
}
