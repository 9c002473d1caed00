// npm install @a2a-js/sdk@0.3
import { ClientFactory, DefaultAgentCardResolver, JsonRpcTransportFactory } from '@a2a-js/sdk/client';

const token = process.env.AGENT_TOKEN;
const credential = token ? { Authorization: `Bearer ${token}` } : {};
const fetchImpl = (url, init) => fetch(url, { ...init, headers: { ...init?.headers, ...credential } });
const client = await new ClientFactory({
  transports: [new JsonRpcTransportFactory({ fetchImpl })],
  cardResolver: new DefaultAgentCardResolver({ fetchImpl }),
}).createFromUrl(process.env.AGENT_URL);

const parts = [{ kind: 'text', text: process.argv[2] ?? 'Hello' }];
const message = { kind: 'message', messageId: crypto.randomUUID(), role: 'user', parts };
const task = await client.sendMessage({ message });
const reply = task.status.message ?? task.artifacts?.at(-1);
for (const part of reply?.parts ?? []) console.log(part.text);
