import { randomUUID } from 'node:crypto';
import { setTimeout as delay } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import type { Request, Response } from 'express';
import { Signals } from '#database';
import { isId, isObject, MCP_TASK_HEADER } from '#protocol';
import type { AgentCaller } from '../access/index.js';
import { Authenticator } from '../auth/index.js';
import { digest, Shutdown } from '../common/index.js';
import type { Poll } from '../inbox/index.js';
import { McpRepository } from './mcp.repository.js';

const SESSION_HEADER = 'Mcp-Session-Id';
/** A cancel can cross the result on the wire, and its sender then ignores that result. */
const CROSSING_CANCEL_MS = 500;

/** One request to `/mcp`. `abort` fires when the client leaves or cancels the call, or the server stops. */
export interface Exchange extends Poll {
  /** Tells apart the models that work as one agent: by their token, and by their session if they have one. */
  client: string;
  /** The task that the client's process was started for, as by `restante listen --exec`. */
  startedFor: string | undefined;
  traceparent: string | undefined;
  /** Whether the whole response went out to a client that still wanted it. */
  delivered: Promise<boolean>;
}

const keyOf = (...parts: unknown[]) => digest(JSON.stringify(parts)).slice(0, 32);

/** What outlasts a request goes through the database, since the next one may reach another process. */
@Injectable()
export class Exchanges {
  constructor(
    private readonly authenticator: Authenticator,
    private readonly rows: McpRepository,
    private readonly signals: Signals,
    private readonly shutdown: Shutdown,
  ) {}

  async open(agent: AgentCaller, request: Request, response: Response): Promise<Exchange> {
    const { id, method, params } = isObject(request.body) ? request.body : {};
    const client = keyOf(agent.credentialId, request.get(SESSION_HEADER));
    // Only a label, which the client sends back: nothing is stored under it, so it never expires.
    if (method === 'initialize') response.setHeader(SESSION_HEADER, randomUUID());
    // Before the 2026 revision a cancel is a request of its own, and the canceled call's connection stays open.
    if (method === 'notifications/cancelled' && isObject(params))
      await this.rows.signalCancel(keyOf(client, params.requestId));

    const startedFor = request.get(MCP_TASK_HEADER)?.trim();
    return {
      agent,
      client,
      startedFor: startedFor && isId(startedFor) ? startedFor : undefined,
      traceparent: request.get('traceparent'),
      confirmAccess: () => this.authenticator.identify(request),
      ...this.follow(keyOf(client, id), response),
    };
  }

  private follow(callKey: string, response: Response): Pick<Exchange, 'abort' | 'delivered'> {
    const ended = new AbortController();
    const leaving = this.shutdown.signalFor(response);
    if (leaving.aborted) ended.abort();
    leaving.addEventListener('abort', () => ended.abort());
    if (response.destroyed) return { abort: ended.signal, delivered: Promise.resolve(false) };

    let canceled = false;
    const unsubscribe = this.signals.subscribe(`mcp:${callKey}`, () => {
      canceled = true;
      ended.abort();
    });
    const delivered = new Promise<boolean>((resolve) => {
      response.once('close', () => resolve(response.writableFinished));
    })
      .then(async (sent) => sent && (await delay(CROSSING_CANCEL_MS, true, { ref: false })) && !canceled)
      .finally(unsubscribe);
    return { abort: ended.signal, delivered };
  }
}
