import { Injectable } from '@nestjs/common';
import cors from 'cors';
import type { RequestHandler } from 'express';
import { AgentDirectory } from '../../agents/index.js';
import { DomainError } from '../../common/index.js';
import { Settings } from '../../config/index.js';
import { splitLink } from './address-calls.js';

const ADDRESS = /^\/a\/([^/]+)/i;

const grant = cors({
  origin: true,
  methods: ['GET', 'POST', 'DELETE'],
  exposedHeaders: ['ETag', 'Retry-After', 'WWW-Authenticate', 'X-Request-Id'],
  maxAge: 600,
});

/** Decides which sites' pages may call an address. Without it, any page could write to an open agent on its visitor's machine. */
@Injectable()
export class BrowserOrigins {
  constructor(
    private readonly settings: Settings,
    private readonly agents: AgentDirectory,
  ) {}

  /** It comes before the body is read, so that a listed page can read every refusal. */
  readonly middleware: RequestHandler = (request, response, next) => {
    const { origin } = request.headers;
    const named = origin === undefined ? undefined : ADDRESS.exec(request.path)?.[1];
    if (origin === undefined || named === undefined || origin === new URL(this.settings.publicUrl).origin) next();
    else this.assertListed(origin, named).then(() => grant(request, response, next), next);
  };

  /** An unknown agent lists nobody, and so cannot be told from a closed one. */
  private async assertListed(origin: string, named: string): Promise<void> {
    const listed = (await this.agents.byHandle(splitLink(decodeURIComponent(named)).handle))?.allowedOrigins ?? [];
    if (listed.includes('*') || listed.includes(origin)) return;
    const message =
      "Pages of that site may not call this address. Its operator can add the site to the agent's allowedOrigins.";
    throw new DomainError('forbidden', 'ORIGIN_NOT_ALLOWED', message);
  }
}
