import { type Extension, PGlite } from '@electric-sql/pglite';
import { addFsync, nameEveryError, type NodeFileSystem, withIntactDirectory } from './storage.js';
import { Backend, columnsOf, errorFieldsOf, query, splitMessages } from './wire.js';

const START_PARAMETERS = [
  // -F turns fsync off.
  ...PGlite.defaultStartParams.filter((parameter) => parameter !== '-F'),
  // Of the sync methods, only this one reaches the file system.
  ...['wal_sync_method=fsync', 'search_path=public,bullmq', 'timezone=UTC'].flatMap((setting) => ['-c', setting]),
];

/** The status of the exception by which PGlite unwinds after an ordinary SQL error. */
const SQL_ERROR_STATUS = 100;

interface EmscriptenOptions {
  preRun?: ((module: { NODEFS: NodeFileSystem }) => void)[];
}

const durableFiles: Extension = {
  name: 'durable files',
  setup: (_pglite, options: EmscriptenOptions) => {
    options.preRun?.push(({ NODEFS }) => {
      addFsync(NODEFS);
      nameEveryError(NODEFS);
    });
    return Promise.resolve({ emscriptenOpts: options });
  },
};

/** PostgreSQL's one session, spoken to in its wire protocol. Every call runs to its end before it returns. */
export class Engine {
  private failure: Error | undefined;

  private constructor(private readonly pglite: PGlite) {
    this.watchMainLoop();
  }

  static open(directory: string): Promise<Engine> {
    return withIntactDirectory(directory, async () => {
      let complaint = 'the engine did not start';
      const onStderr = (line: string) => {
        complaint = /(?:FATAL|PANIC|^postgres): +(.*)/.exec(line)?.[1] ?? complaint;
        return false;
      };
      try {
        const options = { startParams: START_PARAMETERS, extensions: { durableFiles }, onStderr };
        return new Engine(await PGlite.create(directory, options));
      } catch (cause) {
        throw new Error(`${directory} cannot be opened: ${complaint}`, { cause });
      }
    });
  }

  /** Returns the answering messages. Throws if the engine is past use. */
  exchange(request: Buffer): Buffer[] {
    const chunks: Buffer[] = [];
    // The bytes are a view of the engine's memory, so they are copied.
    const onRawData = (bytes: Uint8Array) => chunks.push(Buffer.from(bytes));
    void this.pglite.execProtocolRawStream(request, { syncToFs: false, onRawData }).catch(() => undefined);
    const messages = splitMessages(Buffer.concat(chunks));
    if (this.failure) throw new Error(lastErrorIn(messages) ?? this.failure.message);
    return messages;
  }

  /** Runs the bridge's own SQL, and returns its rows as text. */
  query(sql: string): string[][] {
    const messages = this.exchange(query(sql));
    const error = lastErrorIn(messages);
    if (error !== undefined) throw new RefusedQueryError(error);
    return messages.filter((message) => message[0] === Backend.dataRow).map(columnsOf);
  }

  close(): Promise<void> {
    return this.pglite.close();
  }

  /** PGlite swallows every exception of the main loop and calls it again, even after a PANIC. */
  private watchMainLoop(): void {
    const module = this.pglite.Module;
    const { _PostgresMainLoopOnce: runOnce, stackRestore } = module;
    module._PostgresMainLoopOnce = () => {
      try {
        runOnce();
      } catch (thrown) {
        const { status, message } = Object(thrown) as { status?: number; message?: string };
        if (status !== SQL_ERROR_STATUS) this.failure = new Error(message ?? String(thrown));
        throw thrown;
      }
    };
    // The first call of PGlite's handler, and so the way out of its loop.
    module.stackRestore = (pointer) => {
      if (this.failure) throw this.failure;
      return stackRestore(pointer);
    };
  }
}

export class RefusedQueryError extends Error {}

function lastErrorIn(messages: Buffer[]): string | undefined {
  const error = messages.findLast((message) => message[0] === Backend.error);
  return error && errorFieldsOf(error).get('M');
}
