import { type DynamicModule, Module } from '@nestjs/common';
import { Database, Signals } from '#database';
import { OutboundClient } from '#outbound';
import { Settings } from '../config/index.js';
import { Log } from './log.js';
import { SecretBox } from './secrets.js';
import { Shutdown } from './shutdown.js';
import { Upkeep } from './upkeep.js';

/** What is opened before the modules start and closed after they stop. */
export interface Foundation {
  settings: Settings;
  log: Log;
  database: Database;
  signals: Signals;
  secrets: SecretBox;
  /** For operators' URLs. */
  outbound: OutboundClient;
}

@Module({})
export class CommonModule {
  static on(foundation: Foundation): DynamicModule {
    const providers = [
      { provide: Settings, useValue: foundation.settings },
      { provide: Log, useValue: foundation.log },
      { provide: Database, useValue: foundation.database },
      { provide: Signals, useValue: foundation.signals },
      { provide: SecretBox, useValue: foundation.secrets },
      { provide: OutboundClient, useValue: foundation.outbound },

      Shutdown,
      Upkeep,
    ];
    return { module: CommonModule, global: true, providers, exports: providers };
  }
}
