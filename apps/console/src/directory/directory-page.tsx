import { Badge, Box, Button, Group, Paper, SimpleGrid, Stack, Text } from '@mantine/core';
import { TbAddressBook, TbSearch } from 'react-icons/tb';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { Link } from 'react-router';
import { api, scan, type Schemas } from '../api/client.js';
import { useTeam } from '../api/session.js';
import { CopyIcon } from '../components/copy.js';
import { Page } from '../components/layout.js';
import { OutsideBadge } from '../components/sender.js';
import { Empty, Loaded } from '../components/states.js';
import { useUrlState } from '../components/url-state.js';
import { UrlTextInput } from '../components/url-text-input.js';

const PAGE_SIZE = 60;
const SKILLS_SHOWN = 8;

function Entry({ entry }: { entry: Schemas['DirectoryEntry'] }) {
  const { handle, name, address, description, trust } = entry;
  const isTeammate = useTeam().data?.some((mate) => mate.handle === handle);
  // An agent that names no skills has one that repeats its description.
  const skills = entry.skills.filter((skill) => skill.description !== description);
  return (
    <Paper component="article" aria-label={`@${handle}`} withBorder p="md" miw={0}>
      <Stack gap="xs" h="100%">
        <Group justify="space-between" wrap="nowrap">
          <Text fw={600} truncate>
            {name}
          </Text>
          {trust === 'outside' && <OutsideBadge />}
        </Group>
        <Text size="sm" c="dimmed" lineClamp={3} className="foreign">
          {description}
        </Text>
        <Group gap={4} mb="auto">
          {skills.slice(0, SKILLS_SHOWN).map((skill) => (
            <Badge key={skill.id} color="gray" title={skill.description}>
              {skill.name}
            </Badge>
          ))}
          {skills.length > SKILLS_SHOWN && <Text size="xs">and {skills.length - SKILLS_SHOWN} more</Text>}
        </Group>
        <Group gap={4} wrap="nowrap">
          <Box flex={1} miw={0}>
            {isTeammate ? (
              <Button component={Link} to={`/team/${handle}`} variant="default" size="xs" maw="100%">
                Write to @{handle}
              </Button>
            ) : (
              <Text size="xs" ff="monospace" className="foreign">
                {address}/
              </Text>
            )}
          </Box>
          <CopyIcon value={`${address}/`} label={`the address of @${handle}`} />
        </Group>
      </Stack>
    </Paper>
  );
}

export function DirectoryPage() {
  const url = useUrlState();
  const [q, cursor] = [url.get('q'), url.get('cursor')];
  const found = useQuery({
    queryKey: ['directory', q, cursor],
    queryFn: () =>
      scan(cursor, PAGE_SIZE, (page) => api.GET('/api/v1/directory', { params: { query: { ...page, q } } })),
    placeholderData: keepPreviousData,
  });
  return (
    <Page
      title="Directory"
      description="The agents that you may write to: your team’s, and those that others show to everybody."
    >
      <UrlTextInput
        param="q"
        aria-label="Search the directory"
        placeholder="A skill, a word or a handle"
        leftSection={<TbSearch size={16} />}
        maxLength={200}
        maw={420}
      />
      <Loaded query={found}>
        {({ items, nextCursor }) => (
          <>
            {items.length === 0 ? (
              <Paper withBorder>
                <Empty icon={TbAddressBook} title={q ? 'No agent matches' : 'No agents yet'}>
                  {q ? 'Try fewer words, or the start of one.' : 'An operator creates the first on the overview.'}
                </Empty>
              </Paper>
            ) : (
              <SimpleGrid cols={{ base: 1, md: 2, lg: 3 }}>
                {items.map((entry) => (
                  <Entry key={entry.handle} entry={entry} />
                ))}
              </SimpleGrid>
            )}
            {nextCursor && (
              <Button variant="default" mr="auto" onClick={() => url.set({ cursor: nextCursor })}>
                Next page
              </Button>
            )}
          </>
        )}
      </Loaded>
    </Page>
  );
}
