import { applyDecorators, createParamDecorator, SetMetadata } from '@nestjs/common';
import { ApiBearerAuth } from '@nestjs/swagger';
import type { Request } from 'express';
import type { Principal, AccessLevel } from './principal.js';

export const ACCESS_RULE = 'restante:access';

/**
 * Who may call a route. `public` needs no credential. `own-check` is for the protocol routes, where the answer
 * depends on the agent that is addressed and the route's service decides. `session` is for a person who is signed in to
 * the console, whatever their workspaces.
 */
export type AccessRule = 'public' | 'own-check' | 'session' | readonly AccessLevel[];

export const ADMIN: readonly AccessLevel[] = ['admin'];
export const OWNERS: readonly AccessLevel[] = [...ADMIN, 'owner'];
export const OPERATORS: readonly AccessLevel[] = [...OWNERS, 'operator'];
export const PEOPLE: readonly AccessLevel[] = [...OPERATORS, 'member'];
export const TEAM: readonly AccessLevel[] = [...PEOPLE, 'agent'];
export const AGENTS: readonly AccessLevel[] = ['agent'];

/** Every route declares one, itself or on its controller. A route without one serves nobody. */
export function Access(rule: AccessRule): MethodDecorator & ClassDecorator {
  return applyDecorators(SetMetadata(ACCESS_RULE, rule), ...(typeof rule === 'string' ? [] : [ApiBearerAuth()]));
}

export interface IdentifiedRequest extends Request {
  principal?: Principal;
}

/** The principal that the route's access rule let in. */
export const Who = createParamDecorator(
  (_: unknown, context) => context.switchToHttp().getRequest<IdentifiedRequest>().principal,
);
