import { Injectable } from '@nestjs/common';
import type { Request, Response } from 'express';
import { A2A_VERSION, LINK_MARK } from '#protocol';
import { AgentDirectory } from '../../agents/index.js';
import { Authenticator } from '../../auth/index.js';
import { Shutdown } from '../../common/index.js';
import { clientNetwork } from '../../http/index.js';
import { agentNotFound } from '../../inbox/index.js';
import type { AddressCall } from '../address-call.js';

/** The part of an address that names the agent, with the secret that follows in a link. */
export function splitLink(named: string): { handle: string; link?: string } {
  const mark = named.indexOf(LINK_MARK);
  return mark === -1 ? { handle: named } : { handle: named.slice(0, mark), link: named.slice(mark + 1) };
}

@Injectable()
export class AddressCalls {
  constructor(
    private readonly authenticator: Authenticator,
    private readonly agents: AgentDirectory,
    private readonly shutdown: Shutdown,
  ) {}

  /** `named` is the part of the path after `/a/`. */
  async open(named: string, request: Request, response: Response): Promise<AddressCall> {
    const call = await this.find(named, request, response);
    if (!call) throw agentNotFound();
    return call;
  }

  /** Undefined if there is no such agent, but only once a credential that was sent has passed. */
  async find(named: string, request: Request, response: Response): Promise<AddressCall | undefined> {
    const { handle, link } = splitLink(named);
    const agent = await this.agents.byHandle(handle);
    const presented = { agentId: agent?.id, authorization: request.headers.authorization, link };
    const identify = () => this.authenticator.identifyCaller(presented);
    const caller = await identify();
    if (!agent) return undefined;
    return {
      agent,
      caller,
      version: A2A_VERSION,
      network: () => clientNetwork(request),
      abort: () => this.shutdown.signalFor(response),
      confirmAccess: identify,
    };
  }
}
