import { A2A_VERSION } from '#protocol';
import { type Agent, cardSkills, mayWrite } from '../agents/index.js';

const BINDINGS = ['JSONRPC', 'HTTP+JSON'];
const MODES = ['text/plain', 'application/json'];
const TOKEN = "A member's, agent's or guest's token.";
const JWT = 'A JWT of this issuer, as a bearer token.';

type Scheme =
  | { openIdConnectSecurityScheme: { openIdConnectUrl: string; description: string } }
  | { httpAuthSecurityScheme: { scheme: string; description: string } }
  | { apiKeySecurityScheme: { location: string; name: string; description: string } };

/** A card of A2A 1.0. */
export interface AgentCard extends Pick<Agent, 'name' | 'description' | 'skills'> {
  version: string;
  supportedInterfaces: { url: string; protocolBinding: string; protocolVersion: string }[];
  capabilities: Record<'streaming' | 'pushNotifications' | 'extendedAgentCard', boolean>;
  securitySchemes?: Record<string, Scheme>;
  securityRequirements?: { schemes: Record<string, { list: string[] }> }[];
  defaultInputModes: string[];
  defaultOutputModes: string[];
}

type Security = Pick<AgentCard, 'securitySchemes' | 'securityRequirements'>;

/** Any one of the requirements will do. `providers` are the URLs of OpenID configurations. */
export function securityOf(agent: Agent, providers: string[]): Security {
  const securitySchemes: Record<string, Scheme> = {
    bearer: { httpAuthSecurityScheme: { scheme: 'Bearer', description: TOKEN } },
  };
  for (const [index, openIdConnectUrl] of providers.entries()) {
    const name = index === 0 ? 'oidc' : `oidc-${index + 1}`;
    securitySchemes[name] = { openIdConnectSecurityScheme: { openIdConnectUrl, description: JWT } };
  }
  const each = Object.keys(securitySchemes).map((name) => ({ schemes: { [name]: { list: [] } } }));
  // An empty requirement is how a card says that no credential will do too.
  return { securitySchemes, securityRequirements: mayWrite(agent, undefined) ? [...each, { schemes: {} }] : each };
}

export function agentCard(agent: Agent, address: string, security: Security): AgentCard {
  return {
    name: agent.name,
    description: agent.description,
    version: '1.0.0',
    supportedInterfaces: BINDINGS.map((protocolBinding) => ({
      url: address,
      protocolBinding,
      protocolVersion: A2A_VERSION,
    })),
    capabilities: { streaming: agent.streaming, pushNotifications: agent.pushNotifications, extendedAgentCard: false },
    ...security,
    defaultInputModes: [...new Set([...MODES, ...agent.acceptedFileTypes])],
    defaultOutputModes: MODES,
    skills: cardSkills(agent),
  };
}
