import { Injectable } from '@nestjs/common';
import type { Request } from 'express';
import type { Agent } from '../../agents/index.js';
import { DomainError } from '../../common/index.js';
import { type UploadQuery, Uploads, type UploadView } from '../../files/index.js';
import { AcceptService } from './accept.service.js';
import { type AddressOrigin, fileSenderOf } from './incoming.js';

/** Takes an upload only from a caller whose message would be taken. */
@Injectable()
export class CallerUploads {
  constructor(
    private readonly inbox: AcceptService,
    private readonly uploads: Uploads,
  ) {}

  async receive(agent: Agent, origin: AddressOrigin, request: Request, query: UploadQuery): Promise<UploadView> {
    const refusal = await this.inbox.refusalInAdvance(agent, origin);
    if (refusal) throw this.inbox.countRefusalOf(agent, origin.caller, refusal);
    return this.uploads.receive(fileSenderOf(agent, origin), request, query).catch((error: unknown) => {
      const isOverLimit = error instanceof DomainError && error.kind === 'rate-limited';
      throw isOverLimit ? this.inbox.countRefusalOf(agent, origin.caller, error) : error;
    });
  }
}
