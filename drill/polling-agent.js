// The process of the agents that poll through the inbox API.
import { handleItem } from './answer.js';
import { joinDrill } from './forked-agent.js';
import { Inbox } from './inbox.js';
import { Line } from './line.js';

const { urls, tokens, note } = joinDrill();
const line = new Line(urls, note);
await Promise.all(tokens.map((token) => new Inbox(line, token, handleItem).pollForever()));
