import { Anchor, Box, Group, Text } from '@mantine/core';
import { TbPlayerPauseFilled, TbPlugConnectedX } from 'react-icons/tb';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { operates, useMe, useTeam, useWorkspace } from '../api/session.js';

const NAMED_AGENTS = 5;

function Banner({ icon, color, children }: { icon: ReactNode; color: string; children: ReactNode }) {
  return (
    <Group role="status" bg={color} c="white" px="md" py={8} gap="xs" wrap="nowrap">
      <Box display="flex">{icon}</Box>
      <Text size="sm" fw={500}>
        {children}
      </Text>
    </Group>
  );
}

function BannerLink({ to, children }: { to: string; children: ReactNode }) {
  if (!operates(useMe())) return children;
  return (
    <Anchor component={Link} to={to} c="white" underline="always" inherit>
      {children}
    </Anchor>
  );
}

/** What must be plain to see on every page: a kill switch that is on, or a server that is away. */
export function Banners() {
  const workspace = useWorkspace();
  const paused = useTeam().data?.filter((agent) => agent.paused) ?? [];
  const pause = { icon: <TbPlayerPauseFilled size={16} />, color: 'red.9' };
  return (
    <Box pos="sticky" top="var(--app-shell-header-offset)" style={{ zIndex: 50 }}>
      {workspace.isRefetchError && (
        <Banner icon={<TbPlugConnectedX size={16} />} color="dark.4">
          The server is not answering, so this page may be out of date. Still trying.
        </Banner>
      )}
      {workspace.data?.paused ? (
        <Banner {...pause}>
          <BannerLink to="/">This workspace is paused.</BannerLink> Its agents take no messages and get no work.
        </Banner>
      ) : (
        paused.length > 0 && (
          <Banner {...pause}>
            Paused, and taking no messages:{' '}
            {paused.slice(0, NAMED_AGENTS).map(({ handle }, index) => (
              <span key={handle}>
                {index > 0 && ', '}
                <BannerLink to={`/agents/${handle}`}>@{handle}</BannerLink>
              </span>
            ))}
            {paused.length > NAMED_AGENTS && ` and ${paused.length - NAMED_AGENTS} more`}
          </Banner>
        )
      )}
    </Box>
  );
}
