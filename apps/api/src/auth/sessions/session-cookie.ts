import { Injectable } from '@nestjs/common';
import { parse } from 'cookie';
import type { CookieOptions, Request, Response } from 'express';
import { DomainError } from '../../common/index.js';
import { Settings } from '../../config/index.js';

const NAME = 'restante_session';
const API_PATH = '/api/v1';
export const SESSION_DAYS = 14;

/**
 * Refuses what another site could have made a browser send. Such a site cannot add a header of its own, because the
 * server grants no CORS request. SameSite alone would trust every other port and subdomain of this host.
 */
export function assertFromConsole(request: Request): void {
  const site = request.get('sec-fetch-site') ?? 'same-origin';
  if (site === 'same-origin' && request.get('x-restante-console') !== undefined) return;
  throw new DomainError(
    'forbidden',
    'CROSS_SITE_REQUEST',
    'A session works only from the console, with the header "X-Restante-Console". Programs use a token.',
  );
}

@Injectable()
export class SessionCookie {
  constructor(private readonly settings: Settings) {}

  /** A session counts in the management API and nowhere else. */
  read(request: Request): string | undefined {
    return request.originalUrl.startsWith(`${API_PATH}/`) ? parse(request.headers.cookie ?? '')[NAME] : undefined;
  }

  write(response: Response, secret: string): void {
    response.cookie(NAME, secret, { ...this.options(), maxAge: SESSION_DAYS * 86_400_000 });
  }

  clear(response: Response): void {
    response.clearCookie(NAME, this.options());
  }

  private options(): CookieOptions {
    const { protocol, pathname } = new URL(this.settings.publicUrl + API_PATH);
    return { httpOnly: true, sameSite: 'strict', secure: protocol === 'https:', path: pathname };
  }
}
