import { type ArgumentsHost, Catch, type ExceptionFilter, HttpException, Injectable } from '@nestjs/common';
import type { Request, Response } from 'express';
import { DomainError, type ErrorKind, notFound, toDomainError } from '../common/index.js';
import { RequestLog } from './request-log.js';
import { sendJson } from './send-json.js';
import { Yielding } from './yielding.js';

export const HTTP_STATUS: Record<ErrorKind, number> = {
  invalid: 400,
  unauthenticated: 401,
  forbidden: 403,
  'not-found': 404,
  conflict: 409,
  'too-large': 413,
  blocked: 422,
  'rate-limited': 429,
  internal: 500,
  'upstream-failed': 502,
  unavailable: 503,
  'upstream-timeout': 504,
};

/** How one transport words an error. */
export interface ErrorFormat {
  serves(request: Request): boolean;
  render(
    error: DomainError,
    request: Request,
  ): { status: number; body: unknown; contentType?: string; asEvent?: boolean };
}

const managementError = ({ reason, message, extra }: DomainError) => ({ code: reason, message, details: extra.fields });

interface FailedPart {
  status: number;
  retryAfterSeconds: number | undefined;
  error: ReturnType<typeof managementError>;
}

const managementFormat: ErrorFormat = {
  serves: () => true,
  render: (error) => ({ status: HTTP_STATUS[error.kind], body: { error: managementError(error) } }),
};

/** Nest and Express throw these themselves, for an unknown route or a malformed path. */
function fromFramework(error: unknown): DomainError | undefined {
  if (error instanceof HttpException && error.getStatus() === 404) return notFound('route');
  if (error instanceof URIError || (error instanceof HttpException && error.getStatus() < 500)) {
    return new DomainError('invalid', 'INVALID_REQUEST', 'The URL is malformed.');
  }
  return undefined;
}

/** The one place where a failure becomes a response. */
@Catch()
@Injectable()
export class ErrorFilter implements ExceptionFilter {
  private readonly formats: ErrorFormat[] = [];
  /** A refusal is so cheap that a flood of them could keep the process to itself. */
  private readonly refusals = new Yielding();

  constructor(private readonly requests: RequestLog) {}

  /** Formats added later are asked first. */
  addFormat(format: ErrorFormat): void {
    this.formats.unshift(format);
  }

  catch(cause: unknown, host: ArgumentsHost): void {
    const request = host.switchToHttp().getRequest<Request>();
    const response = host.switchToHttp().getResponse<Response>();
    const error = fromFramework(cause) ?? toDomainError(cause);
    this.requests.refuse(request, response, error, cause);
    this.refusals.add(() => this.answer(request, response, error));
  }

  /** What to say of one part of a call whose other parts may succeed. */
  partFailed(response: Response, cause: unknown): FailedPart {
    const error = toDomainError(cause);
    this.requests.refuse(response.req, response, error, cause);
    return {
      status: HTTP_STATUS[error.kind],
      retryAfterSeconds: error.extra.retryAfterSeconds,
      error: managementError(error),
    };
  }

  private answer(request: Request, response: Response, error: DomainError): void {
    if (response.headersSent) {
      response.destroy();
      return;
    }
    if (error.kind === 'unauthenticated')
      response.setHeader('WWW-Authenticate', `${error.extra.challenge ?? 'Bearer'} realm="restante"`);
    if (error.extra.retryAfterSeconds !== undefined) response.setHeader('Retry-After', error.extra.retryAfterSeconds);
    const format = this.formats.find((candidate) => candidate.serves(request)) ?? managementFormat;
    const { status, body, contentType, asEvent } = format.render(error, request);
    if (asEvent)
      response.writeHead(status, { 'Content-Type': 'text/event-stream' }).end(`data: ${JSON.stringify(body)}\n\n`);
    else sendJson(response, status, body, contentType);
  }
}
