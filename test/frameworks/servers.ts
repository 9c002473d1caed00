import { join } from 'node:path';
import { Program, ROOT } from '../cli/support/programs.js';
import { startReceiver } from '../support/index.js';
import { sendJson } from '../support/model.js';
import { ANSWER } from './agents.js';
import { CLEAN_ENVIRONMENT } from './clients.js';

export const MANY_WORDS = Array.from({ length: 1500 }, (_, n) => `word${n} `);

const texts = (pieces) => pieces.map((text) => ({ text }));
const call = (name, args) => [{ functionCall: { name, args } }];

/** The words in the last turn say what to do. Whatever a caller must not see has "PRIVATE" in it. */
function partsFor(turn) {
  if (turn.includes('track it')) return call('track', { hint: 'PRIVATE' });
  if (turn.includes('offer a choice')) return call('get_user_choice', { options: ['Red', 'Blue'] });
  if (turn.includes('word by word')) return texts(MANY_WORDS);
  if (turn.includes('in one chunk')) return texts([MANY_WORDS.join('')]);
  return texts(ANSWER.split(/(?= )/));
}

/**
 * A stand-in for the Gemini API that thinks before it speaks. While `errorStatus` is set, it refuses every call. Asked to
 * "stall", it stops in mid-answer once, until `breakOff` is called.
 */
export async function startThinkingModel() {
  const model = await startReceiver((request, response) => {
    const { errorStatus: code } = model;
    if (code) return sendJson(response, code, { error: { code, message: 'PRIVATE key is not valid.' } });
    const turn = JSON.stringify(JSON.parse(request.text).contents.at(-1));
    const send = (candidate) => response.write(`data: ${JSON.stringify({ candidates: [candidate] })}\n\n`);
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    if (turn.includes('be unsafe')) send({ finishReason: 'SAFETY' });
    else if (turn.includes('stall') && !model.breakOff) {
      model.breakOff = () => response.destroy();
      return send({ content: { role: 'model', parts: [{ text: 'Your parcel is lo' }] } });
    } else {
      const parts = [{ text: 'PRIVATE musing.', thought: true }, ...partsFor(turn)];
      for (const part of parts) {
        send({ content: { role: 'model', parts: [part] }, finishReason: part === parts.at(-1) ? 'STOP' : undefined });
      }
    }
    response.end();
  });
  return model;
}

const script = (file) => join(ROOT, 'test/frameworks/servers', file);
const ARGUMENTS = {
  Strands: ['--import', script('zod-4-for-strands.mjs'), script('strands.mjs')],
  ADK: [script('adk.mjs')],
};

/** Runs a framework's own A2A server. */
export async function startFrameworkServer(name, port, model) {
  const env = { ...CLEAN_ENVIRONMENT, PORT: port, GEMINI_API_KEY: 'made-up', GOOGLE_GEMINI_BASE_URL: model.url };
  const program = new Program(process.execPath, ARGUMENTS[name], { env });
  await program.shows(/Serving\./);
  return program;
}

export async function freePort() {
  const placeholder = await startReceiver();
  placeholder.close();
  return new URL(placeholder.url).port;
}
