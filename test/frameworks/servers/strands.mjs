import { Agent, FunctionTool } from '@strands-agents/sdk';
import { A2AExpressServer } from '@strands-agents/sdk/a2a/express';
import { GoogleModel } from '@strands-agents/sdk/models/google';

const model = new GoogleModel({ modelId: 'gemini-2.5-flash' });
const track = new FunctionTool({ name: 'track', description: 'Finds a parcel.', callback: () => 'PRIVATE depot' });
const agentFactory = () => new Agent({ model, tools: [track], printer: false });

await new A2AExpressServer({ agentFactory, name: 'Parcels', port: Number(process.env.PORT) }).serve();
console.log('Serving.');
