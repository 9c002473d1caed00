import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { AgentFault } from '#client';
import { findBlockedAddress, OutboundClient } from '#outbound';
import { Relay, type Target } from '#relay';
import type { Agent, Remote } from '../agents/index.js';
import { SecretBox } from '../common/index.js';
import { Settings } from '../config/index.js';
import { WorkspaceIdentity } from '../identity/index.js';
import { ClientCredentials } from './client-credentials.js';
import { LinksRepository } from './links.repository.js';

export type RemoteAgent = Agent & { remote: Remote };

export type Reachable = Pick<RemoteAgent, 'id' | 'workspaceId' | 'remote' | 'maxFileBytes'>;

export const isRemote = (agent: Agent | undefined): agent is RemoteAgent => Boolean(agent?.remote);

/** A task may show the file that it was sent and the one that it made, each a third longer in base64. */
const FILES_IN_A_RESPONSE = 3;
const CARD_PATH = /\/\.well-known\/agent(-card)?\.json$/;

const isLoopback = (url: string) => /^(localhost|.*\.localhost|127(\.\d+){3}|\[::1\])$/.test(new URL(url).hostname);
const bearer = (token: string) => ({ authorization: `Bearer ${token}` });

function noSecret(): never {
  throw new AgentFault('answerer', 'Its secret has been erased. Give it again, or save it with no credential.', {
    reason: 'NO_SECRET',
  });
}

/** The way to each remote agent's server: through the outbound guard, and with its credential. */
@Injectable()
export class Partners {
  private readonly known = new LRUCache<string, { target: Target; relay: Relay }>({ max: 10_000 });

  constructor(
    private readonly settings: Settings,
    private readonly outbound: OutboundClient,
    private readonly secrets: SecretBox,
    private readonly identity: WorkspaceIdentity,
    private readonly rows: LinksRepository,
  ) {}

  of(agent: Reachable): { target: Target; relay: Relay } {
    const key = JSON.stringify([agent.id, agent.remote, agent.maxFileBytes]);
    const known = this.known.get(key);
    if (known) return known;
    const target = this.targetOf(agent);
    const relay = new Relay({
      ...target,
      links: this.rows.links(agent.id, agent.remote.url),
      contexts: this.rows.contexts(agent.id, agent.remote.url),
      frame: true,
      abroad: { pushUrl: (taskId) => this.pushUrl(agent, taskId) },
    });
    this.known.set(key, { target, relay });
    return { target, relay };
  }

  private async pushUrl({ remote }: Reachable, taskId: string): Promise<string | undefined> {
    const { publicUrl } = this.settings;
    // To another machine, that name means itself.
    if (isLoopback(publicUrl) && !isLoopback(remote.url)) return undefined;
    const id = await this.rows.pushId(taskId);
    return id && `${publicUrl}/api/v1/remote-pushes/${id}`;
  }

  private targetOf({ remote, workspaceId, maxFileBytes }: Reachable): Target {
    const { sealedUrl, header, sealedToken, oauth } = remote;
    const clientSecret = oauth?.sealedClientSecret && this.secrets.open(oauth.sealedClientSecret);
    const tokens =
      oauth && clientSecret
        ? new ClientCredentials({ ...oauth, clientSecret }, (url, init) => this.fetch(0, url, init))
        : undefined;
    const token = sealedToken && this.secrets.open(sealedToken);
    return {
      url: sealedUrl ? this.secrets.open(sealedUrl) : remote.url,
      maxFileBytes,
      fetch: async (url, init) => {
        const response = await this.fetch(maxFileBytes * FILES_IN_A_RESPONSE, url, init);
        if (response.status === 401) tokens?.forget();
        return response;
      },
      credentials: async (): Promise<Record<string, string>> => {
        if (remote.lostSecret) return noSecret();
        if (remote.identity)
          return bearer(await this.identity.tokenFor(workspaceId, remote.url.replace(CARD_PATH, '')));
        if (oauth) return bearer(await (tokens ?? noSecret()).get());
        if (!token) return {};
        return header === undefined ? bearer(token) : { [header]: token };
      },
    };
  }

  private fetch(room: number, url: URL, init: RequestInit): Promise<Response> {
    return this.outbound.fetchWithRoom(room, url, init).catch((error: unknown) => {
      const blocked = findBlockedAddress(error);
      // Without its cause, whose words would be shown in the place of these.
      throw blocked
        ? new Error(`${blocked.message}; to allow it, add ${blocked.cidr} to RESTANTE_OUTBOUND_ALLOW`)
        : error;
    });
  }
}
