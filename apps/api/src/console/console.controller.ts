import { randomBytes } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { Controller, Get, Param, Res } from '@nestjs/common';
import { ApiExcludeController } from '@nestjs/swagger';
import type { Response } from 'express';
import helmet from 'helmet';
import { Access } from '../access/index.js';
import { DomainError, notFound } from '../common/index.js';
import { Settings } from '../config/index.js';

const BUILD = new URL('../../../console/', import.meta.url);
const ASSETS = fileURLToPath(new URL('assets', BUILD));

/** Only the build's own files run. The nonce is for the style elements in which the component kit sets its theme. */
function securityHeaders(nonce: string): ReturnType<typeof helmet> {
  const [self, none] = [["'self'"], ["'none'"]];
  return helmet({
    contentSecurityPolicy: {
      useDefaults: false,
      directives: {
        defaultSrc: none,
        scriptSrc: self,
        styleSrc: [...self, `'nonce-${nonce}'`],
        imgSrc: [...self, 'data:'],
        connectSrc: self,
        baseUri: self,
        formAction: none,
        frameAncestors: none,
      },
    },
    xFrameOptions: { action: 'deny' },
    // It would bind the whole host, which may serve more than Restante.
    strictTransportSecurity: false,
  });
}

@ApiExcludeController()
@Controller()
@Access('public')
export class ConsoleController {
  constructor(private readonly settings: Settings) {}

  @Get()
  root(@Res() response: Response): void {
    response.redirect(this.basePath());
  }

  @Get('console/assets/:name')
  asset(@Param('name') name: string, @Res() response: Response): Promise<void> {
    // Each name holds a hash of its content.
    const headers = { 'Cache-Control': 'public, max-age=31536000, immutable' };
    return new Promise((resolve, reject) => {
      response.sendFile(name, { root: ASSETS, headers }, (error?: Error) => {
        if (error) reject(notFound('file'));
        else resolve();
      });
    });
  }

  @Get(['console', 'console/*page'])
  async page(@Res() response: Response): Promise<void> {
    const html = await readFile(new URL('index.html', BUILD), 'utf8').catch(() => {
      throw new DomainError('not-found', 'NOT_FOUND', 'The console has not been built. Run "npm run build".');
    });
    const nonce = randomBytes(16).toString('base64');
    const head = `<head><base href="${this.basePath()}"><meta name="style-nonce" nonce="${nonce}">`;
    securityHeaders(nonce)(response.req, response, () =>
      response.type('html').send(html.replace('<head>', () => head)),
    );
  }

  /** As the browser sees it, with the prefix that a proxy strips. */
  private basePath(): string {
    return new URL(`${this.settings.publicUrl}/console/`).pathname;
  }
}
