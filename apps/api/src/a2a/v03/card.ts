import type { AgentCard } from '../agent-card.js';

function mapValues<From, To>(record: Record<string, From>, change: (value: From) => To): Record<string, To> {
  return Object.fromEntries(Object.entries(record).map(([name, value]) => [name, change(value)]));
}

/** The card with the fields of 0.3 beside its own, for a client that may speak either. */
export function cardWith03(card: AgentCard): object {
  const { supportedInterfaces, securitySchemes, securityRequirements } = card;
  const url = supportedInterfaces[0]?.url;
  return {
    ...card,
    supportedInterfaces: [...supportedInterfaces, { url, protocolBinding: 'JSONRPC', protocolVersion: '0.3' }],
    protocolVersion: '0.3.0',
    url,
    preferredTransport: 'JSONRPC',
    securitySchemes:
      securitySchemes &&
      mapValues(securitySchemes, (scheme) => {
        if ('httpAuthSecurityScheme' in scheme) return { ...scheme, type: 'http', ...scheme.httpAuthSecurityScheme };
        if ('openIdConnectSecurityScheme' in scheme)
          return { ...scheme, type: 'openIdConnect', ...scheme.openIdConnectSecurityScheme };
        const { location, ...key } = scheme.apiKeySecurityScheme;
        return { ...scheme, type: 'apiKey', in: location, ...key };
      }),
    security: securityRequirements?.map(({ schemes }) => mapValues(schemes, ({ list }) => list)),
  };
}
