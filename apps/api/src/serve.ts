import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { setTimeout as delay } from 'node:timers/promises';
import type { NestExpressApplication } from '@nestjs/platform-express';
import { isTimeout, keyFingerprint, Signals } from '#database';
import { OutboundClient } from '#outbound';
import { FirstOwnerService } from './auth/index.js';
import { Log, SecretBox, Shutdown } from './common/index.js';
import { localUrl, recordServerAddress, SettingError, type Settings } from './config/index.js';
import { createApp } from './create-app.js';
import { claimDatabase } from './first-start.js';
import { openStorage } from './open-storage.js';

const DRAIN_MS = 4000;
const CLOSE_STEP_MS = 2000;
/** For all steps together, which leaves time to exit before a supervisor's usual 10 s are up. */
const STOP_MS = 8000;
const START_ATTEMPTS = 3;

export interface RunningServer {
  /** Where it listens. */
  url: string;
  publicUrl: string;
  /** Set when the embedded database is in use. */
  dataDir?: string;
  /** A one-time link that creates the first owner, while there is none. */
  setupUrl?: string;
  stop(): Promise<void>;
}

export async function serve(settings: Settings): Promise<RunningServer> {
  const log = new Log(settings.logLevel);
  for (let attempt = 1; ; attempt++) {
    try {
      return await start(settings, log);
    } catch (error) {
      // A process that was frozen, or starved by a busy machine, wakes to find its time limits passed.
      if (!isTimeout(error) || attempt === START_ATTEMPTS) throw error;
      log.warn('The start timed out; trying again', error);
    }
  }
}

async function start(settings: Settings, log: Log): Promise<RunningServer> {
  const closers: (() => Promise<void>)[] = [];
  let stopped: Promise<void> | undefined;
  const stop = () =>
    (stopped ??= Promise.race([closeInReverse(closers, log), delay(STOP_MS, undefined, { ref: false })]));
  /** A step that hangs, as on a database that is away, must not hold up the exit. */
  const closeBriefly = (close: () => Promise<void>) =>
    closers.push(() => Promise.race([close(), delay(CLOSE_STEP_MS, undefined, { ref: false })]));

  try {
    const storage = await openStorage(settings, log);
    const { database } = storage;
    closeBriefly(() => storage.close());
    void storage.crashed?.then((error) => {
      log.error('The embedded database stopped. Start the server again.', error);
      process.exit(1);
    });

    const secrets = SecretBox.matching(settings.secretKey, await keyFingerprint(database));
    if ((await claimDatabase(database, secrets.fingerprint)) !== secrets.fingerprint) {
      throw new SettingError('RESTANTE_SECRET_KEY', 'does not match the key that this database was set up with.');
    }

    const signals = new Signals(database, (error) => {
      log.warn('Lost the connection that listens to the database; reconnecting', error);
    });
    const outbound = new OutboundClient(settings.outboundAllow, settings.proxies);
    closeBriefly(() => Promise.all([signals.close(), outbound.close()]).then());
    await signals.start();

    const app = await createApp({ settings, log, database, signals, secrets, outbound });
    closeBriefly(() => app.close());
    await app.init();
    const url = await listen(app.getHttpServer(), settings);
    closers.push(() => drain(app));

    const dataDir = settings.databaseUrl === undefined ? settings.dataDir : undefined;
    if (dataDir !== undefined) recordServerAddress(dataDir, { url, publicUrl: settings.publicUrl });
    const setupUrl = settings.servesApi ? await app.get(FirstOwnerService).newLink() : undefined;
    log.info('Listening', { url, role: settings.role });
    return { url, publicUrl: settings.publicUrl, dataDir, setupUrl, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}

async function listen(server: Server, settings: Settings): Promise<string> {
  const { host, port } = settings;
  await new Promise<void>((resolve, reject) => {
    server.once('error', (error: NodeJS.ErrnoException) => {
      const problem = error.code === 'EADDRINUSE' ? 'it is in use' : error.message;
      reject(new SettingError('HOST and PORT', `name ${host}:${port}, where the server cannot listen: ${problem}.`));
    });
    server.listen({ host, port, backlog: 4096 }, resolve);
  });
  const url = localUrl(host, (server.address() as AddressInfo).port);
  if (settings.publicUrl === localUrl(host, 0)) settings.publicUrl = url;
  return url;
}

/** Takes no new connection, ends the long waits, and lets the requests under way finish. */
async function drain(app: NestExpressApplication): Promise<void> {
  const server = app.getHttpServer();
  app.get(Shutdown).begin();
  const closeIdle = setInterval(() => {
    server.closeIdleConnections();
  }, 25);
  await Promise.race([new Promise((resolve) => server.close(resolve)), delay(DRAIN_MS, undefined, { ref: false })]);
  clearInterval(closeIdle);
  server.closeAllConnections();
}

async function closeInReverse(closers: (() => Promise<void>)[], log: Log): Promise<void> {
  for (const close of closers.toReversed()) {
    await close().catch((error: unknown) => {
      log.warn('A step of the shutdown failed', error);
    });
  }
}
