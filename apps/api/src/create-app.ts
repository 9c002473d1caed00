import { NestFactory } from '@nestjs/core';
import type { NestExpressApplication } from '@nestjs/platform-express';
import type { RequestHandler } from 'express';
import { BrowserOrigins, FilesAtAddress } from './a2a/index.js';
import { AppModule } from './app.module.js';
import { type Foundation, notFound } from './common/index.js';
import {
  ErrorFilter,
  HttpAdapter,
  inTurn,
  jsonBody,
  limitArrival,
  RequestLog,
  sendJson,
  ValidationPipe,
} from './http/index.js';
import { describeApi } from './openapi.js';

const PROBES = /^\/(healthz|readyz|metrics)$/;

const probesOnly: RequestHandler = (request, _response, next) => {
  next(PROBES.test(request.path) ? undefined : notFound('route on a worker'));
};

const safeHeaders: RequestHandler = (_request, response, next) => {
  response.setHeader('Cache-Control', 'no-store').setHeader('X-Content-Type-Options', 'nosniff');
  next();
};

export async function createApp(foundation: Foundation): Promise<NestExpressApplication> {
  const { settings } = foundation;
  const app = await NestFactory.create<NestExpressApplication>(AppModule.on(foundation), new HttpAdapter(), {
    bodyParser: false,
    logger: false,
    abortOnError: false,
  });
  app.disable('x-powered-by').disable('etag').set('trust proxy', settings.trustProxy);
  app.use(limitArrival, inTurn, app.get(RequestLog).middleware, safeHeaders);
  if (!settings.servesApi) app.use(probesOnly);
  app.use(app.get(BrowserOrigins).middleware, app.get(FilesAtAddress).middleware, jsonBody);
  app.useGlobalPipes(new ValidationPipe());
  app.useGlobalFilters(app.get(ErrorFilter));

  let document: object | undefined;
  const express = app.getHttpAdapter().getInstance();
  express.get('/api/v1/openapi.json', (_request, response) => {
    sendJson(response, 200, (document ??= describeApi(app, settings.publicUrl)));
  });
  return app;
}
