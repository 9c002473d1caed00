import type { IconType } from 'react-icons';
import {
  TbAddressBook,
  TbBell,
  TbHistory,
  TbKey,
  TbLayoutDashboard,
  TbMessages,
  TbSend,
  TbSettings,
  TbShieldCheck,
  TbUserExclamation,
  TbUsers,
} from 'react-icons/tb';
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
  menu?: { label: string; icon: IconType; badge?: ComponentType };
  /** Otherwise it is for operators and owners. */
  forEveryone?: boolean;
}

/** Every page behind the sign-in, in the order of the menu. */
export const PAGES: PageEntry[] = [
  { path: '/', component: OverviewPage, menu: { label: 'Overview', icon: TbLayoutDashboard } },
  {
    path: '/attention',
    component: AttentionPage,
    menu: { label: 'Needs a person', icon: TbUserExclamation, badge: AttentionCount },
  },
  { path: '/team', component: TeamPage, menu: { label: 'Ask an agent', icon: TbMessages }, forEveryone: true },
  { path: '/team/:handle', component: TeammatePage, forEveryone: true },
  {
    path: '/directory',
    component: DirectoryPage,
    menu: { label: 'Directory', icon: TbAddressBook },
    forEveryone: true,
  },
  { path: '/alerts', component: AlertsPage, menu: { label: 'Alerts', icon: TbBell } },
  { path: '/deliveries', component: DeliveriesPage, menu: { label: 'Deliveries', icon: TbSend } },
  { path: '/keys', component: KeysPage, menu: { label: 'API keys', icon: TbKey } },
  { path: '/keys/:id', component: KeyPage },
  { path: '/moderation', component: ModerationPage, menu: { label: 'Moderation', icon: TbShieldCheck } },
  { path: '/people', component: PeoplePage, menu: { label: 'Members and guests', icon: TbUsers } },
  { path: '/audit', component: AuditPage, menu: { label: 'Audit log', icon: TbHistory } },
  { path: '/settings', component: WorkspaceSettingsPage, menu: { label: 'Settings', icon: TbSettings } },
  { path: '/agents/:handle/:tab?', component: AgentPage },
  { path: '/account', component: AccountPage, forEveryone: true },
];
