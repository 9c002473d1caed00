import {
  type Icon,
  IconAddressBook,
  IconBell,
  IconHistory,
  IconKey,
  IconLayoutDashboard,
  IconMessages,
  IconSend,
  IconSettings,
  IconShieldCheck,
  IconUserExclamation,
  IconUsers,
} from '@tabler/icons-react';
import type { ComponentType } from 'react';
import { AccountPage } from '../account/account-page.js';
import { AgentPage } from '../agent/agent-page.js';
import { AttentionCount } from '../attention/attention-count.js';
import { AttentionPage } from '../attention/attention-page.js';
import { AlertsPage } from '../alerts/alerts-page.js';
import { AuditPage } from '../audit/audit-page.js';
import { DeliveriesPage } from '../deliveries/deliveries-page.js';
import { DirectoryPage } from '../directory/directory-page.js';
import { KeyPage } from '../keys/key-page.js';
import { KeysPage } from '../keys/keys-page.js';
import { ModerationPage } from '../moderation/moderation-page.js';
import { OverviewPage } from '../overview/overview-page.js';
import { PeoplePage } from '../people/people-page.js';
import { TeammatePage, TeamPage } from '../team/team-page.js';
import { WorkspaceSettingsPage } from '../workspace/settings-page.js';

interface PageEntry {
  path: string;
  component: ComponentType;
  menu?: { label: string; icon: Icon; badge?: ComponentType };
  /** Otherwise it is for operators and owners. */
  forEveryone?: boolean;
}

/** Every page behind the sign-in, in the order of the menu. */
export const PAGES: PageEntry[] = [
  { path: '/', component: OverviewPage, menu: { label: 'Overview', icon: IconLayoutDashboard } },
  {
    path: '/attention',
    component: AttentionPage,
    menu: { label: 'Needs a person', icon: IconUserExclamation, badge: AttentionCount },
  },
  { path: '/team', component: TeamPage, menu: { label: 'Ask an agent', icon: IconMessages }, forEveryone: true },
  { path: '/team/:handle', component: TeammatePage, forEveryone: true },
  {
    path: '/directory',
    component: DirectoryPage,
    menu: { label: 'Directory', icon: IconAddressBook },
    forEveryone: true,
  },
  { path: '/alerts', component: AlertsPage, menu: { label: 'Alerts', icon: IconBell } },
  { path: '/deliveries', component: DeliveriesPage, menu: { label: 'Deliveries', icon: IconSend } },
  { path: '/keys', component: KeysPage, menu: { label: 'API keys', icon: IconKey } },
  { path: '/keys/:id', component: KeyPage },
  { path: '/moderation', component: ModerationPage, menu: { label: 'Moderation', icon: IconShieldCheck } },
  { path: '/people', component: PeoplePage, menu: { label: 'Members and guests', icon: IconUsers } },
  { path: '/audit', component: AuditPage, menu: { label: 'Audit log', icon: IconHistory } },
  { path: '/settings', component: WorkspaceSettingsPage, menu: { label: 'Settings', icon: IconSettings } },
  { path: '/agents/:handle/:tab?', component: AgentPage },
  { path: '/account', component: AccountPage, forEveryone: true },
];
