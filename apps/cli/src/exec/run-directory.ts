import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { type AnswerState, ASK_PERSON, type Job } from '#client';
import { REPLY_STATES } from '#protocol';
import { readText } from '../input.js';
import { ENTRY, shellWord } from '../self.js';
import { saveFiles } from './run-files.js';

const LOOP_LIMIT_FILE = 'loop-limit';
const STATES = [...REPLY_STATES, ASK_PERSON] as const;

/** The private files through which one run of a command and the listener talk. */
export class RunDirectory {
  readonly inputFile: string;
  readonly itemFile: string;
  readonly stateFile: string;
  readonly filesDir: string;
  readonly outDir: string;
  /** Holds a `restante` that runs this program, for a listener that was started from a checkout. */
  readonly bin: string;

  private constructor(private readonly path: string) {
    this.inputFile = join(path, 'input');
    this.itemFile = join(path, 'item.json');
    this.stateFile = join(path, 'state');
    this.filesDir = join(path, 'files');
    this.outDir = join(path, 'out');
    this.bin = join(path, 'bin');
  }

  static async use<T>(job: Job, input: string, work: (directory: RunDirectory) => Promise<T>): Promise<T> {
    const path = await mkdtemp(join(tmpdir(), 'restante-run-'));
    try {
      const directory = new RunDirectory(path);
      await writeFile(directory.inputFile, input);
      for (const each of [directory.bin, directory.filesDir, directory.outDir]) await mkdir(each);
      const files = await saveFiles(job, directory.filesDir);
      await writeFile(directory.itemFile, JSON.stringify({ ...job, files, prompt: undefined, signal: undefined }));
      const launcher = `#!/bin/sh\nexec ${shellWord(process.execPath)} ${shellWord(ENTRY)} "$@"\n`;
      await writeFile(join(directory.bin, 'restante'), launcher, { mode: 0o700 });
      return await work(directory);
    } finally {
      await rm(path, { recursive: true, force: true });
    }
  }

  /** The state that the command chose for its reply, if it chose one. */
  async state(): Promise<AnswerState | undefined> {
    const written = (await this.read(this.stateFile))?.trim().toLowerCase();
    if (!written) return undefined;
    const state = STATES.find((each) => each === written.replace('_', '-'));
    if (!state) throw new Error(`RESTANTE_STATE_FILE must hold one of ${STATES.join(', ')}.`);
    return state;
  }

  /** The server's words, if the loop guard refused something that the command sent. */
  loopLimit(): Promise<string | undefined> {
    return this.read(join(this.path, LOOP_LIMIT_FILE));
  }

  private async read(file: string): Promise<string | undefined> {
    return existsSync(file) ? readText(file) : undefined;
  }
}

/** Tells the listener that started this process, if one did, that another attempt would be of no use. */
export async function noteLoopLimit(message: string): Promise<void> {
  const stateFile = process.env.RESTANTE_STATE_FILE;
  if (stateFile && existsSync(dirname(stateFile))) await writeFile(join(dirname(stateFile), LOOP_LIMIT_FILE), message);
}
