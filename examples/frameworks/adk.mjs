// npm install @google/adk
import { InMemoryRunner, RemoteA2AAgent, stringifyContent } from '@google/adk';

const agent = new RemoteA2AAgent({ name: 'helper', agentCard: process.env.AGENT_URL });

const newMessage = { role: 'user', parts: [{ text: process.argv[2] ?? 'Hello' }] };
for await (const event of new InMemoryRunner({ agent }).runEphemeral({ userId: 'me', newMessage })) {
  if (event.errorMessage) console.error(event.errorMessage);
  else if (!event.partial) console.log(stringifyContent(event));
}
