// npm install @strands-agents/sdk @a2a-js/sdk@0.3
import { ClientFactory, DefaultAgentCardResolver, JsonRpcTransportFactory } from '@a2a-js/sdk/client';
import { A2AAgent } from '@strands-agents/sdk/a2a';

const token = process.env.AGENT_TOKEN;
const credential = token ? { Authorization: `Bearer ${token}` } : {};
const fetchImpl = (url, init) => fetch(url, { ...init, headers: { ...init?.headers, ...credential } });
const clientFactory = new ClientFactory({
  transports: [new JsonRpcTransportFactory({ fetchImpl })],
  cardResolver: new DefaultAgentCardResolver({ fetchImpl }),
});
const agent = new A2AAgent({ url: process.env.AGENT_URL, clientFactory });

const result = await agent.invoke(process.argv[2] ?? 'Hello');
console.log(result.toString());
