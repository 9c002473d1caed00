import { startReceiver } from '../support/index.js';

/** A stand-in for the Gemini API's `streamGenerateContent`: it calls a subagent once, and then repeats the result. */
export function startGeminiApi(args) {
  return startReceiver((request, response) => {
    if (!request.path.includes(':streamGenerateContent')) return response.writeHead(404).end();
    const parts = JSON.parse(request.text).contents.flatMap((content) => content.parts);
    const result = parts.find((part) => part.functionResponse)?.functionResponse.response;
    const part = result ? { text: result.output ?? result.error } : { functionCall: { name: 'invoke_agent', args } };
    const candidates = [{ content: { role: 'model', parts: [part] }, finishReason: 'STOP' }];
    response.writeHead(200, { 'content-type': 'text/event-stream' }).end(`data: ${JSON.stringify({ candidates })}\n\n`);
  });
}
