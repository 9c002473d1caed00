import { createServer, IncomingMessage, ServerResponse } from 'node:http';
import { StreamableFile } from '@nestjs/common';
import { ExpressAdapter } from '@nestjs/platform-express';
import type { Express, Request, Response } from 'express';
import { isObject } from '#protocol';
import { sendJson } from './send-json.js';

const TIMEOUTS = {
  // Longer than the 60 s for which proxies keep an idle connection, so that they are the side that closes it.
  keepAliveTimeout: 65_000,
  headersTimeout: 20_000,
  // See `limitArrival`.
  requestTimeout: 0,
  // Node looks at the headers' time only every 30 s unless told otherwise.
  connectionsCheckingInterval: 1000,
};

export class HttpAdapter extends ExpressAdapter {
  /**
   * Express swaps the prototype of each request and response, which puts all of Node's HTTP code on V8's slow path.
   * These are born with the prototypes that it would give them, so the swap changes nothing.
   */
  override initHttpServer(): void {
    const express = this.getInstance<Express>();
    class ExpressRequest extends IncomingMessage {}
    class ExpressResponse<Asked extends IncomingMessage> extends ServerResponse<Asked> {}
    express.request = Object.setPrototypeOf(ExpressRequest.prototype, express.request) as Request;
    express.response = Object.setPrototypeOf(ExpressResponse.prototype, express.response) as Response;
    const classes = { IncomingMessage: ExpressRequest, ServerResponse: ExpressResponse };
    // With that listener, Node leaves the answer to "Expect: 100-continue" to `inviteBody`.
    this.httpServer = createServer({ ...TIMEOUTS, ...classes }, express).on('checkContinue', express);
  }

  override reply(response: Response, body: unknown, status = response.statusCode): void {
    if (isObject(body) && !(body instanceof StreamableFile)) sendJson(response, status, body);
    else super.reply(response, body, status);
  }
}
