import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, openSync } from 'node:fs';
import type { Socket } from 'node:net';
import type { Readable } from 'node:stream';
import { setImmediate } from 'node:timers/promises';
import { pause } from '#client';
import { LIMITS } from '#protocol';
import { reportLines } from './progress-lines.js';

const KILL_AFTER_MS = 5000;
/** How long the output may stay open after the exit, as it does when the command leaves a background process. */
const DRAIN_MS = 1000;
const HAS_GROUPS = process.platform !== 'win32';

export interface ShellOptions {
  inputFile: string;
  env: NodeJS.ProcessEnv;
  cwd?: string;
  /** Goes before each line of its standard error. ASCII. */
  label?: string;
  signal: AbortSignal;
  /** Hears each line written to file descriptor 3. */
  onProgress: (line: string) => Promise<unknown>;
}

export type ShellResult =
  /** `complained`: it wrote to standard error. */
  { output: string; complained: boolean } | { exitCode: number } | { endedBy: string } | { tooLong: true };

const running = new Set<ChildProcess>();
process.on('exit', () => running.forEach((child) => signalTree(child, 'SIGKILL')));

/** Signals the command and all that it started. Returns whether any of it was there to be signalled. */
function signalTree({ pid }: ChildProcess, signal: NodeJS.Signals | 0): boolean {
  if (pid === undefined) return false;
  if (!HAS_GROUPS) {
    spawn('taskkill', ['/pid', String(pid), '/t', '/f'], { stdio: 'ignore' });
    return false;
  }
  try {
    return process.kill(-pid, signal);
  } catch {
    return false;
  }
}

async function stopTree(child: ChildProcess): Promise<void> {
  const deadline = performance.now() + KILL_AFTER_MS;
  let alive = signalTree(child, 'SIGTERM');
  while (alive && performance.now() < deadline) {
    await pause(50);
    alive = signalTree(child, 0);
  }
  if (alive) signalTree(child, 'SIGKILL');
}

/** Runs a command line in the system's shell. Its standard error goes to ours. */
export async function runShell(command: string, options: ShellOptions): Promise<ShellResult> {
  const { inputFile, env, cwd, label, signal, onProgress } = options;
  signal.throwIfAborted();
  // Node's pipes are sockets, which a command cannot open as /dev/stdin. A file it can.
  const input = openSync(inputFile, 'r');
  // In its own process group the command is stopped whole, and only by us: the terminal's Ctrl-C does not reach it.
  const child = spawn(command, { shell: true, detached: HAS_GROUPS, env, cwd, stdio: [input, 'pipe', 'pipe', 'pipe'] });
  closeSync(input);
  // One that could not start may have no pipes, and its error would end the process if nothing listened.
  if (child.pid === undefined) throw ((await once(child, 'error')) as [Error])[0];
  running.add(child);
  const [output, errors, progress] = child.stdio.slice(1) as [Readable, Readable, Readable];
  let complained = false;
  errors.on('data', (chunk: Buffer) => {
    complained = true;
    process.stderr.write(label ? Buffer.from(chunk.toString('latin1').replace(/^(?=.)/gm, label), 'latin1') : chunk);
  });

  let stopping: Promise<void> | undefined;
  const stop = () => void (stopping ??= stopTree(child));
  signal.addEventListener('abort', stop);
  const chunks: Buffer[] = [];
  let bytes = 0;
  output.on('data', (chunk: Buffer) => {
    bytes += chunk.length;
    if (bytes > LIMITS.requestBytes) stop();
    else chunks.push(chunk);
  });
  reportLines(progress, onProgress);
  const closed = new AbortController();
  child.once('close', () => closed.abort());

  try {
    const [code, killedBy] = (await once(child, 'exit')) as [number | null, string];
    await pause(DRAIN_MS, closed.signal);
    // After a sleep the timer fires before the pipe is read.
    await setImmediate();
    await stopping;
    if (bytes > LIMITS.requestBytes) return { tooLong: true };
    if (code === 0) return { output: new TextDecoder().decode(Buffer.concat(chunks)), complained };
    return code === null ? { endedBy: killedBy } : { exitCode: code };
  } finally {
    signal.removeEventListener('abort', stop);
    running.delete(child);
    output.destroy();
    progress.destroy();
    // Left open, since a process that the command left in the background may still write there.
    (errors as Socket).unref();
  }
}
