import { A2A_VERSION } from '#protocol';
import { type Agent, cardSkills, mayWrite } from '../agents/index.js';

const BINDINGS = ['JSONRPC', 'HTTP+JSON'];
const MODES = ['text/plain', 'application/json'];
const TOKEN = "A member's, agent's or guest's token.";

type Scheme =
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

/** A link is its own credential, so its card asks for none. */
export function agentCard(agent: Agent, address: string, isLink = false): AgentCard {
  const withToken = { schemes: { bearer: { list: [] } } };
  const security = {
    securitySchemes: { bearer: { httpAuthSecurityScheme: { scheme: 'Bearer', description: TOKEN } } },
    // An empty requirement is how a card says that no credential will do too.
    securityRequirements: mayWrite(agent, undefined) ? [withToken, { schemes: {} }] : [withToken],
  };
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
    ...(!isLink && security),
    defaultInputModes: [...new Set([...MODES, ...agent.acceptedFileTypes])],
    defaultOutputModes: MODES,
    skills: cardSkills(agent),
  };
}
