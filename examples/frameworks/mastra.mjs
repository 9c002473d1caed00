// npm install @mastra/core
import { A2AAgent } from '@mastra/core/a2a';

const token = process.env.AGENT_TOKEN;
const headers = token ? { Authorization: `Bearer ${token}` } : {};
const agent = new A2AAgent({ url: process.env.AGENT_URL, headers });

const { text } = await agent.generate(process.argv[2] ?? 'Hello');
console.log(text);
