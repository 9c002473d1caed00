import { Injectable } from '@nestjs/common';
import type { Request, RequestHandler, Response } from 'express';
import { AgentDirectory } from '../../agents/index.js';
import { DomainError } from '../../common/index.js';
import { FileQuota, tooMuchInline } from '../../files/index.js';
import { BODY_WITH_FILES_BYTES, type BodyLimit, PLAIN_LIMIT, setBodyLimit } from '../../http/index.js';
import { AcceptService, fileSenderOf } from '../../inbox/index.js';
import { originOf } from '../address-call.js';
import { AddressCalls, splitLink } from './address-calls.js';

const SEND = /^\/a\/([^/]+)(\/message:(send|stream))?\/?$/i;

const TAKES_NO_FILES: BodyLimit = {
  bytes: PLAIN_LIMIT.bytes,
  refusal: () =>
    new DomainError('too-large', 'REQUEST_TOO_LARGE', 'The request is over 1 MiB, and this address takes no files.'),
};

function mayBeLarge({ method, headers }: Request): boolean {
  const isOfUnknownSize = headers['transfer-encoding'] !== undefined || headers['content-encoding'] !== undefined;
  return method === 'POST' && (isOfUnknownSize || Number(headers['content-length']) > PLAIN_LIMIT.bytes);
}

/** A body of this length is taken only if all but the plain limit of it is base64, which may have escapes. */
const leastFileBytes = (length = 0) => Math.max(Math.floor((length - PLAIN_LIMIT.bytes) * 0.7), 1);

/** Makes room for inline files in a send's body, but only for a caller whose message and files would be taken. */
@Injectable()
export class FilesAtAddress {
  constructor(
    private readonly agents: AgentDirectory,
    private readonly calls: AddressCalls,
    private readonly inbox: AcceptService,
    private readonly quota: FileQuota,
  ) {}

  readonly middleware: RequestHandler = (request, response, next) => {
    const named = mayBeLarge(request) ? SEND.exec(request.path)?.[1] : undefined;
    if (named === undefined) {
      next();
      return;
    }
    this.limitFor(named, request, response).then((limit) => {
      setBodyLimit(request, limit);
      next();
    }, next);
  };

  /** A refusal waits until the body is known to be large: a small one may be a read, or a repeat. */
  private async limitFor(encoded: string, request: Request, response: Response): Promise<BodyLimit> {
    const named = decodeURIComponent(encoded);
    const addressed = await this.agents.byHandle(splitLink(named).handle);
    if (!addressed?.acceptedFileTypes.length) return TAKES_NO_FILES;
    const call = await this.calls.open(named, request, response);
    const { agent, caller } = call;
    const origin = originOf(call);
    const bytes = leastFileBytes(Number(request.headers['content-length'] ?? 0));
    const refusal =
      (await this.inbox.refusalInAdvance(agent, origin)) ??
      (await this.quota.refusalOf(fileSenderOf(agent, origin), bytes));
    if (!refusal) return { bytes: BODY_WITH_FILES_BYTES, refusal: tooMuchInline };
    return { bytes: PLAIN_LIMIT.bytes, refusal: () => this.inbox.countRefusalOf(agent, caller, refusal) };
  }
}
