import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { startReceiver } from '../test/support/receiver.js';

const CLI = fileURLToPath(new URL('../dist/apps/cli/src/main.js', import.meta.url));
const COMMAND = 'if [ -e broken ]; then touch tried; exec ./no-such-command; fi; echo "completed $RESTANTE_ITEM_ID $$"';

/** Both answerers can `break` and `mend`, and `wasTried` says whether a message has met the fault. */

/** The real listener with a shell command, as a subject for `Supervised`. */
export function commandAnswerer(directory, url, token) {
  const at = (name) => join(directory, name);
  return {
    async start() {
      const env = { PATH: process.env.PATH, XDG_STATE_HOME: at('state'), RESTANTE_URL: url, RESTANTE_TOKEN: token };
      const args = [CLI, 'listen', '--concurrency', '4', '--exec', COMMAND];
      this.child = spawn(process.execPath, args, { cwd: directory, env, stdio: ['ignore', 'ignore', 'pipe'] });
      this.exited = once(this.child, 'exit').then(([code]) => code);
      this.output = '';
      this.child.stderr.on('data', (text) => (this.output += text));
      await Promise.race([once(this.child.stderr, 'data'), this.exited]);
    },
    break() {
      rmSync(at('tried'), { force: true });
      writeFileSync(at('broken'), '');
    },
    wasTried: () => existsSync(at('tried')),
    mend: () => rmSync(at('broken')),
  };
}

/** A hosted agent's model. */
export async function startModel() {
  let [status, tried] = [200, false];
  const { url, close, requests } = await startReceiver((_request, response) => {
    requests.length = 0;
    if (status !== 200) {
      tried = true;
      return response.writeHead(status).end();
    }
    const choices = [{ index: 0, delta: { content: `completed ${randomUUID()}` }, finish_reason: 'stop' }];
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    response.end(`data: ${JSON.stringify({ choices })}\n\ndata: [DONE]\n\n`);
  });
  return {
    settings: { baseUrl: `${url}/v1`, model: 'drill' },
    close,
    break: (dice) => ([status, tried] = [dice.pick([401, 429, 503]), false]),
    wasTried: () => tried,
    mend: () => (status = 200),
  };
}
