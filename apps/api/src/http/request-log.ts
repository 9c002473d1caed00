import { randomUUID } from 'node:crypto';
import { EventEmitter } from 'node:events';
import { Injectable } from '@nestjs/common';
import type { Request, RequestHandler, Response } from 'express';
import { type DomainError, Log } from '../common/index.js';
import { Settings } from '../config/index.js';

const ID_HEADER = 'X-Request-Id';
/** Anybody can cause a refusal, so they must not be able to fill the disk with it. */
const REFUSAL_LINES_A_SECOND = 20;
/** The management API, without the calls that carry messages. */
const SETTINGS_ROUTE = /^\/api\/v1\/(?!inbox\b)/;

/** On the response, not in a WeakMap, whose entries are costly to collect. */
type LoggedResponse = Response & { refusalReason?: string };

/** The route's pattern. A URL is never logged: it may hold an anonymous task's ID or a one-time link. */
function routeOf(request: Request): string {
  return (request.route as { path: string | RegExp } | undefined)?.path.toString() ?? 'none';
}

/**
 * Gives each request an ID, and logs refusals and changes of settings; at the level `debug`, every request. It emits
 * each refusal, for counters.
 */
@Injectable()
export class RequestLog extends EventEmitter<{ refused: [{ route: string; reason: string }] }> {
  private readonly logsAll: boolean;
  private second = 0;
  private linesThisSecond = 0;
  private notLogged = 0;

  constructor(
    settings: Settings,
    private readonly log: Log,
  ) {
    super();
    this.logsAll = settings.logLevel === 'debug';
  }

  readonly middleware: RequestHandler = (request, response, next) => {
    const started = performance.now();
    // Never the caller's own, which could be any text, a secret too.
    response.setHeader(ID_HEADER, randomUUID());
    response.on('close', () => {
      this.finish(request, response, started);
    });
    next();
  };

  refuse(request: Request, response: LoggedResponse, error: DomainError, cause: unknown): void {
    response.refusalReason = error.reason;
    this.emit('refused', { route: routeOf(request), reason: error.reason });
    if (error.kind === 'internal') this.log.error('A request failed', cause, factsOf(request, response));
  }

  private finish(request: Request, response: LoggedResponse, started: number): void {
    const reason = response.refusalReason;
    const notable = reason === undefined ? changesSettings(request, response) : this.mayLogRefusal();
    if (!notable && !this.logsAll) return;
    this.log[notable ? 'info' : 'debug'](reason === undefined ? 'Request' : 'Request refused', {
      ...factsOf(request, response),
      status: response.headersSent ? response.statusCode : undefined,
      reason,
      ms: Math.round(performance.now() - started),
      refusalsNotLogged: this.notLogged || undefined,
    });
    this.notLogged = 0;
  }

  private mayLogRefusal(): boolean {
    const second = Math.floor(performance.now() / 1000);
    if (second !== this.second) [this.second, this.linesThisSecond] = [second, 0];
    if (++this.linesThisSecond <= REFUSAL_LINES_A_SECOND || this.logsAll) return true;
    this.notLogged++;
    return false;
  }
}

function changesSettings(request: Request, response: Response): boolean {
  const writes = request.method !== 'GET' && request.method !== 'HEAD';
  return writes && response.writableFinished && SETTINGS_ROUTE.test(routeOf(request));
}

function factsOf(request: Request, response: Response): object {
  return { requestId: response.getHeader(ID_HEADER), method: request.method, route: routeOf(request) };
}
