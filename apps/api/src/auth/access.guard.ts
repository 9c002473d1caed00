import { type CanActivate, type ExecutionContext, Injectable } from '@nestjs/common';
import { Reflector } from '@nestjs/core';
import {
  ACCESS_RULE,
  type AccessLevel,
  accessLevelOf,
  type AccessRule,
  type IdentifiedRequest,
} from '../access/index.js';
import { forbidden } from '../common/index.js';
import { Authenticator } from './authenticator.js';
import type { SignedInRequest } from './sessions/parameters.js';
import { SessionsService } from './sessions/sessions.service.js';

@Injectable()
export class AccessGuard implements CanActivate {
  constructor(
    private readonly reflector: Reflector,
    private readonly authenticator: Authenticator,
    private readonly sessions: SessionsService,
  ) {}

  canActivate(context: ExecutionContext): boolean | Promise<boolean> {
    const rule = this.reflector.getAllAndOverride<AccessRule | undefined>(ACCESS_RULE, [
      context.getHandler(),
      context.getClass(),
    ]);
    if (rule === undefined)
      throw new Error(`${context.getClass().name}.${context.getHandler().name} has no access rule.`);
    if (rule === 'session') return this.admitSession(context.getArgByIndex<SignedInRequest>(0));
    return typeof rule === 'string' || this.admit(context.getArgByIndex<IdentifiedRequest>(0), rule);
  }

  private async admitSession(request: SignedInRequest): Promise<boolean> {
    request.signedIn = await this.sessions.require(request);
    return true;
  }

  private async admit(request: IdentifiedRequest, allowed: readonly AccessLevel[]): Promise<boolean> {
    const principal = await this.authenticator.require(request);
    const level = accessLevelOf(principal);
    if (!allowed.includes(level)) throw forbidden(`This call is for ${allowed.join(', ')}; you are ${level}.`);
    request.principal = principal;
    return true;
  }
}
