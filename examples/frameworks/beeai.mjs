// npm install --legacy-peer-deps beeai-framework @a2a-js/sdk@0.3 zod@3
import { A2AAgent } from 'beeai-framework/adapters/a2a/agents/agent';
import { UnconstrainedMemory } from 'beeai-framework/memory/unconstrainedMemory';

const agent = new A2AAgent({ url: process.env.AGENT_URL, memory: new UnconstrainedMemory() });

const { result } = await agent.run({ input: process.argv[2] ?? 'Hello' });
console.log(result.text);
