import { createParamDecorator, Res } from '@nestjs/common';
import type { Request } from 'express';
import type { Session } from '../accounts/account.js';

export interface SignedInRequest extends Request {
  signedIn?: Session;
}

/** The session that the access rule `session` let in. */
export const SignedIn = createParamDecorator(
  (_: unknown, context) => context.switchToHttp().getRequest<SignedInRequest>().signedIn,
);

/** The response, for a route that sets the cookie and still returns its body. */
export const Reply = () => Res({ passthrough: true });
