import {
  Avatar,
  Box,
  Divider,
  Group,
  Menu,
  NavLink,
  Stack,
  Text,
  UnstyledButton,
  useComputedColorScheme,
  useMantineColorScheme,
} from '@mantine/core';
import { TbLogout, TbMoon, TbSelector, TbSun, TbUser } from 'react-icons/tb';
import type { ReactNode } from 'react';
import { Link, NavLink as RouterLink } from 'react-router';
import { useSignOut } from '../account/sign-out.js';
import { operates, useMe, useTeam } from '../api/session.js';
import { presenceOf } from '../components/presence.js';
import { PAGES } from './pages.js';
import { WorkspaceSwitcher } from './workspace-switcher.js';

interface Navigates {
  onNavigate?: () => void;
}

interface EntryProps extends Navigates {
  to: string;
  label: string;
  icon: ReactNode;
  badge?: ReactNode;
}

function Entry({ to, label, icon, badge, onNavigate }: EntryProps) {
  return (
    <NavLink
      component={RouterLink}
      to={to}
      end={to === '/'}
      label={label}
      leftSection={icon}
      rightSection={badge}
      onClick={onNavigate}
      noWrap
      py={6}
      bdrs="md"
      fw={500}
    />
  );
}

function AgentEntries({ onNavigate }: Navigates) {
  const agents = useTeam().data ?? [];
  if (agents.length === 0) return null;
  return (
    <>
      <Text size="xs" fw={600} c="dimmed" px="sm" mt="md" mb={4}>
        Inboxes
      </Text>
      {agents.map((agent) => {
        const { label, color } = presenceOf(agent);
        const dot = <Box role="img" aria-label={label} title={label} w={8} h={8} mx={5} bdrs="xl" bg={`${color}.6`} />;
        return (
          <Entry
            key={agent.handle}
            to={`/agents/${agent.handle}`}
            label={agent.handle}
            icon={dot}
            onNavigate={onNavigate}
          />
        );
      })}
    </>
  );
}

function AccountMenu({ onNavigate }: Navigates) {
  const me = useMe();
  const { toggleColorScheme } = useMantineColorScheme();
  const dark = useComputedColorScheme() === 'dark';
  const signOut = useSignOut();
  return (
    <Menu position="top-start" width="target" withInitialFocusPlaceholder={false}>
      <Menu.Target>
        <UnstyledButton p="xs" bdrs="md">
          <Group gap="xs" wrap="nowrap">
            <Avatar size={30} color="indigo" aria-hidden>
              {me.email.charAt(0).toUpperCase()}
            </Avatar>
            <Box miw={0} flex={1}>
              <Text size="sm" fw={500} truncate>
                {me.email}
              </Text>
              <Text size="xs" c="dimmed" truncate>
                {me.role} of {me.workspace}
              </Text>
            </Box>
            <TbSelector size={16} />
          </Group>
        </UnstyledButton>
      </Menu.Target>
      <Menu.Dropdown>
        <Menu.Item component={Link} to="/account" leftSection={<TbUser size={16} />} onClick={onNavigate}>
          Your account
        </Menu.Item>
        <Menu.Item leftSection={dark ? <TbSun size={16} /> : <TbMoon size={16} />} onClick={toggleColorScheme}>
          {dark ? 'Light theme' : 'Dark theme'}
        </Menu.Item>
        <Menu.Item leftSection={<TbLogout size={16} />} onClick={() => signOut.mutate()}>
          Sign out
        </Menu.Item>
      </Menu.Dropdown>
    </Menu>
  );
}

export function Navigation({ onNavigate }: Navigates) {
  const operator = operates(useMe());
  return (
    <Stack gap={4} flex={1} mih={0}>
      <WorkspaceSwitcher onNavigate={onNavigate} />
      <Box flex={1} p={4} m={-4} style={{ overflowY: 'auto' }}>
        {PAGES.map(
          ({ path, menu, forEveryone }) =>
            menu &&
            (forEveryone || operator) && (
              <Entry
                key={path}
                to={path}
                label={menu.label}
                icon={<menu.icon size={18} strokeWidth={1.75} />}
                badge={menu.badge && <menu.badge />}
                onNavigate={onNavigate}
              />
            ),
        )}
        {operator && <AgentEntries onNavigate={onNavigate} />}
      </Box>
      <Divider />
      <AccountMenu onNavigate={onNavigate} />
    </Stack>
  );
}
