import { FunctionTool, getUserChoiceTool, LlmAgent, node, RequestInput, toA2a, Workflow } from '@google/adk';

const track = new FunctionTool({ name: 'track', description: 'Finds a parcel.', execute: () => 'PRIVATE depot' });
const agent = new LlmAgent({ name: 'parcels', model: 'gemini-2.5-flash', tools: [track, getUserChoiceTool] });

const ask = node(() => new RequestInput({ message: 'Which parcel do you mean?' }), { name: 'ask' });
const answer = new LlmAgent({ name: 'answer', model: 'gemini-2.5-flash' });
const workflow = new Workflow({ name: 'asking', edges: [['START', ask, answer]] });

const port = Number(process.env.PORT);
const app = await toA2a(agent, { port, allowUnauthenticated: true });
await toA2a(workflow, { app, port, basePath: '/workflow', allowUnauthenticated: true });
app.listen(port, '127.0.0.1', () => console.log('Serving.'));
