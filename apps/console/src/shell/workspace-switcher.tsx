import { Group, Menu, Text, UnstyledButton } from '@mantine/core';
import { TbBuilding, TbCheck, TbPlus, TbSelector } from 'react-icons/tb';
import { askForNewWorkspace } from '../account/workspaces.js';
import { consoleHref } from '../api/place.js';
import { useAccount, useMe } from '../api/session.js';

/** Its entries are plain links, so that one can be opened in another tab. */
export function WorkspaceSwitcher({ onNavigate }: { onNavigate?: () => void }) {
  const me = useMe();
  const { memberships, mayCreateWorkspaces } = useAccount();
  if (memberships.length === 1 && !mayCreateWorkspaces) return null;
  const create = () => {
    onNavigate?.();
    askForNewWorkspace();
  };
  return (
    <Menu shadow="md" position="bottom-start" width="target" withInitialFocusPlaceholder={false}>
      <Menu.Target>
        <UnstyledButton
          px="sm"
          py={6}
          mb={4}
          bdrs="md"
          bd="1px solid var(--mantine-color-default-border)"
          aria-label={`Workspace: ${me.workspace}`}
        >
          <Group gap="sm" wrap="nowrap">
            <TbBuilding size={18} strokeWidth={1.75} />
            <Text size="sm" fw={600} flex={1} truncate>
              {me.workspace}
            </Text>
            <TbSelector size={16} />
          </Group>
        </UnstyledButton>
      </Menu.Target>
      <Menu.Dropdown mah="70dvh" style={{ overflowY: 'auto' }}>
        {memberships.map(({ id, workspace, name, role }) => (
          <Menu.Item
            key={id}
            component="a"
            href={consoleHref(workspace)}
            aria-current={id === me.id}
            rightSection={id === me.id && <TbCheck size={16} />}
          >
            {workspace}
            <Text size="xs" c="dimmed" className="foreign">
              {name === workspace ? role : `${role} of ${name}`}
            </Text>
          </Menu.Item>
        ))}
        {mayCreateWorkspaces && (
          <>
            <Menu.Divider />
            <Menu.Item leftSection={<TbPlus size={16} />} onClick={create}>
              New workspace
            </Menu.Item>
          </>
        )}
      </Menu.Dropdown>
    </Menu>
  );
}
