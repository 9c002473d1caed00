import type { ComponentType } from 'react';
import { InboxTab } from '../inbox/inbox-tab.js';
import { AccessTab } from './access-tab.js';
import type { AgentProps } from './agent.js';
import { CardTab } from './card-tab.js';
import { ConnectTab } from './connect-tab.js';
import { ModelTab } from './model-tab.js';
import { ProblemsTab } from './problems-tab.js';
import { RemoteTab } from './remote-tab.js';
import { SettingsTab } from './settings-tab.js';
import { TestTab } from './test-tab.js';

/** The tabs of an agent's page. The first is the one that opens. */
export const AGENT_TABS: { path: string; label: string; component: ComponentType<AgentProps> }[] = [
  { path: 'inbox', label: 'Team inbox', component: InboxTab },
  { path: 'problems', label: 'Refusals and failures', component: ProblemsTab },
  { path: 'access', label: 'Access', component: AccessTab },
  { path: 'card', label: 'Card', component: CardTab },
  { path: 'connect', label: 'Connect', component: ConnectTab },
  { path: 'model', label: 'Model', component: ModelTab },
  { path: 'remote', label: 'Remote', component: RemoteTab },
  { path: 'test', label: 'Test', component: TestTab },
  { path: 'settings', label: 'Settings', component: SettingsTab },
];
