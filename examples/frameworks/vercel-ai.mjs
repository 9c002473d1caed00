// npm install ai@6 a2a-ai-provider
import { a2a } from 'a2a-ai-provider';
import { generateText } from 'ai';

const model = a2a(process.env.AGENT_URL);

const { text } = await generateText({ model, prompt: process.argv[2] ?? 'Hello' });
console.log('Answer:', text);
