import { setMaxListeners } from 'node:events';
import { statSync } from 'node:fs';
import type { Command } from 'commander';
import { errorMessage, hasCode, pause } from '#client';
import { Activity } from '../activity.js';
import { stopSignal } from '../stop-signal.js';
import { type Reference, YamlFile } from '../yaml-file.js';
import { type FleetAgent, readFleet } from './fleet-file.js';
import { connectWhenUp, type ListenFlags, listenAs } from './listen-as.js';

const FIRST_RETRY_SECONDS = 2;
const LONGEST_RETRY_SECONDS = 60;
/** Left in the environment even if a reference names them: no command inherits ours anyway, and all need the system's. */
const SHARED = /^(RESTANTE_.*|XDG_.*|PATH|HOME|USER|LANG|TMPDIR)$/;

/** Many agents' listeners in one process. Each fails and starts again by itself. */
class Fleet {
  private readonly flags: ListenFlags;
  private readonly environment = { ...process.env };
  private readonly stopping = new AbortController();
  /** The handles of those that are not running. */
  private readonly down = new Set<string>();

  constructor(
    private readonly file: YamlFile,
    private readonly members: FleetAgent[],
    private readonly command: Command,
  ) {
    this.flags = command.optsWithGlobals<ListenFlags>();
    setMaxListeners(0, this.stopping.signal);
    // No agent's command may inherit what is meant for another.
    for (const value of members.flatMap(({ token, env = {} }) => [token, ...Object.values(env)])) {
      const name = typeof value === 'object' && 'env' in value ? value.env : undefined;
      if (name !== undefined && !SHARED.test(name)) Reflect.deleteProperty(process.env, name);
    }
  }

  async run(): Promise<void> {
    stopSignal().addEventListener('abort', () => {
      new Activity(this.flags.json).say('stopping', 'Stopping.');
      this.stopping.abort();
    });
    await Promise.all(this.members.map((member) => this.keepRunning(member)));
    if (this.down.size === this.members.length) throw new Error('No agent of the file can run.');
    if (this.flags.untilEmpty && this.down.size > 0) throw new Error(`@${[...this.down].join(', @')} could not run.`);
  }

  private async keepRunning(member: FleetAgent): Promise<void> {
    const { signal } = this.stopping;
    const session = { signal, activity: new Activity(this.flags.json, member.handle) };
    for (let failures = 0; !signal.aborted; failures++) {
      try {
        const { token, variables } = await this.prepare(member);
        const connection = await connectWhenUp(this.command, session, member.handle, token);
        if (!connection) return;
        this.down.delete(member.handle);
        const secret = Object.keys(variables).filter((name) => typeof member.env?.[name] === 'object');
        const label = `@${member.handle} | `;
        await listenAs(connection, { ...this.flags, ...member, token, variables, secret, label }, session);
        return;
      } catch (error) {
        this.down.add(member.handle);
        if (this.down.size === this.members.length) this.stopping.abort();
        // A new start would make itself another token, and so undo the revocation.
        const isRevoked = hasCode(error, 'INVALID_TOKEN') && !member.token;
        const isFinal = isRevoked || this.flags.untilEmpty === true || this.stopping.signal.aborted;
        const seconds = Math.min(FIRST_RETRY_SECONDS * 2 ** failures, LONGEST_RETRY_SECONDS);
        const next = isFinal ? 'It stays stopped.' : `Trying again in ${seconds} s.`;
        session.activity.say('stopped', `stopped: ${errorMessage(error)} ${next}`);
        if (isFinal) return;
        await pause(seconds * 1000, signal);
      }
    }
  }

  /** At each start, so that a file or a folder can be mended while the others run. */
  private async prepare({ path, token, env = {}, cwd }: FleetAgent) {
    const mistake = (name: string, description: string) =>
      this.file.errorOf([{ field: `${path}.${name}`, description }]);
    const secret = (name: string, reference: Reference) =>
      this.file.secretAt(reference, this.environment).catch((error: unknown) => {
        throw mistake(name, errorMessage(error));
      });
    if (!statSync(cwd, { throwIfNoEntry: false })?.isDirectory()) throw mistake('cwd', `is ${cwd}, which is no folder`);
    const variables: Record<string, string> = {};
    for (const [name, value] of Object.entries(env)) {
      variables[name] = typeof value === 'string' ? value : await secret(`env.${name}`, value);
    }
    return { token: token && (await secret('token', token)), variables };
  }
}

export async function listenAsFleet(path: string, command: Command): Promise<void> {
  const file = await YamlFile.read(path);
  await new Fleet(file, readFleet(file), command).run();
}
