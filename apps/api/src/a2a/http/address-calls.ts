import { Injectable } from '@nestjs/common';
import type { Request, Response } from 'express';
import { A2A_VERSION, LINK_MARK } from '#protocol';
import { type Agent, AgentDirectory, AgentViews, mayWrite } from '../../agents/index.js';
import { Authenticator, bearerToken } from '../../auth/index.js';
import { Shutdown } from '../../common/index.js';
import { clientNetwork } from '../../http/index.js';
import { isJwt, type JwtDoor, SignedCallers } from '../../identity/index.js';
import { agentNotFound } from '../../inbox/index.js';
import type { AddressCall } from '../address-call.js';

/** The part of an address that names the agent, with the secret that follows in a link. */
export function splitLink(named: string): { handle: string; link?: string } {
  const mark = named.indexOf(LINK_MARK);
  return mark === -1 ? { handle: named } : { handle: named.slice(0, mark), link: named.slice(mark + 1) };
}

/** A link's secret counts before any header. */
export function jwtIn(named: string, { headers: { authorization } }: Request): string | undefined {
  const token = authorization?.includes('.') && !named.includes(LINK_MARK) ? bearerToken(authorization) : undefined;
  return token !== undefined && isJwt(token) ? token : undefined;
}

@Injectable()
export class AddressCalls {
  constructor(
    private readonly authenticator: Authenticator,
    private readonly signedCallers: SignedCallers,
    private readonly agents: AgentDirectory,
    private readonly views: AgentViews,
    private readonly shutdown: Shutdown,
  ) {}

  /** `named` is the part of the path after `/a/`. */
  async open(named: string, request: Request, response: Response): Promise<AddressCall> {
    const call = await this.find(named, request, response);
    if (!call) throw agentNotFound();
    return call;
  }

  /**
   * Undefined if there is no such agent, but only once a credential that was sent has passed. With `hidesClosed`, a JWT
   * that fails at an agent which is closed to strangers does so as at an unknown one.
   */
  async find(
    named: string,
    request: Request,
    response: Response,
    { hidesClosed = false } = {},
  ): Promise<AddressCall | undefined> {
    const { handle, link } = splitLink(named);
    const agent = await this.agents.byHandle(handle);
    const presented = { agentId: agent?.id, authorization: request.headers.authorization, link };
    const jwt = jwtIn(named, request);
    const identify = jwt
      ? this.signedCallers.identifier(jwt, agent && this.doorOf(agent, handle, hidesClosed))
      : () => this.authenticator.identifyCaller(presented);
    const caller = await identify();
    if (!agent) return undefined;
    return {
      agent,
      caller,
      version: A2A_VERSION,
      network: () => clientNetwork(request),
      traceparent: request.get('traceparent'),
      abort: () => this.shutdown.signalFor(response),
      confirmAccess: identify,
    };
  }

  private doorOf(agent: Agent, typedHandle: string, hidesClosed: boolean): JwtDoor {
    return {
      workspace: agent.workspace,
      addresses: [this.views.address(agent), this.views.address({ handle: typedHandle })],
      isHidden: hidesClosed && !mayWrite(agent, undefined),
    };
  }
}
