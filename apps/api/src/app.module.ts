import { type DynamicModule, Module } from '@nestjs/common';
import { A2aModule } from './a2a/index.js';
import { AccessModule } from './access/index.js';
import { AlertsModule } from './alerts/index.js';
import { BackupModule } from './backup/index.js';
import { CommonModule, type Foundation } from './common/index.js';
import { ConsoleModule } from './console/index.js';
import { DeskModule } from './desk/index.js';
import { ErasureModule } from './erasure/index.js';
import { FleetModule } from './fleet/index.js';
import { HostedModule } from './hosted/index.js';
import { HttpModule } from './http/index.js';
import { IdentityModule } from './identity/index.js';
import { InboxModule } from './inbox/index.js';
import { InvokeModule } from './invoke/index.js';
import { McpModule } from './mcp/index.js';
import { MonitoringModule } from './monitoring/index.js';
import { RemoteModule } from './remote/index.js';

// Express tries routes in the order in which their modules are first met, so the busiest come first.
@Module({
  imports: [
    A2aModule,
    InboxModule,
    InvokeModule,
    HostedModule,
    RemoteModule,
    McpModule,
    IdentityModule,
    DeskModule,
    AlertsModule,
    MonitoringModule,
    BackupModule,
    ErasureModule,
    FleetModule,
    ConsoleModule,
  ],
})
export class AppModule {
  static on(foundation: Foundation): DynamicModule {
    return { module: AppModule, imports: [CommonModule.on(foundation), HttpModule, AccessModule] };
  }
}
