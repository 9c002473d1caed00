// npm install @a2a-js/sdk
import { SendMessageRequest } from '@a2a-js/sdk';
import { ClientFactory, DefaultAgentCardResolver, JsonRpcTransportFactory } from '@a2a-js/sdk/client';

const token = process.env.AGENT_TOKEN;
const credential = token ? { Authorization: `Bearer ${token}` } : {};
const fetchImpl = (url, init) => fetch(url, { ...init, headers: { ...init?.headers, ...credential } });
const client = await new ClientFactory({
  transports: [new JsonRpcTransportFactory({ fetchImpl })],
  cardResolver: new DefaultAgentCardResolver({ fetchImpl }),
}).createFromUrl(process.env.AGENT_URL);

const message = { messageId: crypto.randomUUID(), role: 'ROLE_USER', parts: [{ text: process.argv[2] ?? 'Hello' }] };
const task = await client.sendMessage(SendMessageRequest.fromJSON({ message }));
for (const part of task.status.message?.parts ?? []) console.log(part.content.value);
