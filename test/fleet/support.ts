import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { runCli, scratchDirectory } from '../cli/support/programs.js';
import { call, ok } from '../support/index.js';

/** A new workspace, its operator, and a folder as a checkout of its settings would be. */
export async function checkout(server) {
  const slug = await server.workspace();
  const operator = await server.member('operator', slug);
  const cwd = scratchDirectory();
  const env = { RESTANTE_URL: server.url, RESTANTE_TOKEN: operator.token };
  const path = `/workspaces/${slug}`;
  const send = (verb) => (config, prune?) =>
    call('POST', `${server.url}/api/v1${path}/config/${verb}`, { token: operator.token, body: { config, prune } });
  return {
    slug,
    operator,
    cwd,
    env,
    tryApply: send('apply'),
    apply: (config, prune?) => ok(send('apply')(config, prune)),
    diff: (config, prune?) => ok(send('diff')(config, prune)),
    dump: () => ok(server.admin('GET', `${path}/config`)),
    list: async (what) => (await ok(server.admin('GET', `${path}/${what}?limit=200`))).items,
    write: (name, content) => writeFileSync(join(cwd, name), content),
    cli: (args, moreEnv = {}) => runCli(args, { cwd, env: { ...env, ...moreEnv } }),
  };
}

export const actions = ({ changes }) => changes.map(({ action, target }) => `${action} ${target}`);
export const faults = ({ body }) => body.error.details.map(({ field, description }) => `${field} ${description}`);
