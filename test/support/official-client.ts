import { SendMessageRequest } from '@a2a-js/sdk';
import { ClientFactory, DefaultAgentCardResolver, JsonRpcTransportFactory } from '@a2a-js/sdk/client';
import { message } from './agent.js';

/** The A2A project's own client, set up from an address's card as its users would. */
export function officialClient(address, token?, { transport = JsonRpcTransportFactory, headers = {} } = {}) {
  const fetchImpl = (url, init) => {
    const all = new Headers(init?.headers);
    for (const [name, value] of Object.entries(headers)) all.set(name, value);
    if (token) all.set('authorization', `Bearer ${token}`);
    return fetch(url, { ...init, headers: all });
  };
  const factory = new ClientFactory({
    transports: [new transport({ fetchImpl })],
    cardResolver: new DefaultAgentCardResolver({ fetchImpl }),
  });
  return factory.createFromUrl(`${address}/`);
}

/** For a send whose answer the test itself gives later. The official client would wait for it. */
export const AT_ONCE = { returnImmediately: true };

export function sendRequest(content?, fields?, configuration?) {
  return SendMessageRequest.fromJSON({ message: message(content, fields), configuration });
}
