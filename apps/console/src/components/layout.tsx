import { Box, Group, Paper, Stack, Table, Text, Title, VisuallyHidden } from '@mantine/core';
import { useDocumentTitle } from '@mantine/hooks';
import type { ReactNode } from 'react';
import { TAB_WORKSPACE } from '../api/place.js';

interface Heading {
  title: string;
  description?: ReactNode;
  actions?: ReactNode;
  children: ReactNode;
}

function HeadingRow({ title, description, actions, order }: Omit<Heading, 'children'> & { order: 1 | 2 }) {
  return (
    <Group justify="space-between" align="flex-start" gap="sm">
      <Box flex="1 1 16rem" miw={0}>
        <Title order={order}>{title}</Title>
        {description && (
          <Text size="sm" c="dimmed" mt={2}>
            {description}
          </Text>
        )}
      </Box>
      {actions && <Group gap="xs">{actions}</Group>}
    </Group>
  );
}

/** A column of sections. `narrow` suits forms. */
export function Column({ narrow, children }: { narrow?: boolean; children: ReactNode }) {
  return (
    <Stack gap="lg" p={{ base: 'md', sm: 'xl' }} w="100%" maw={narrow ? 880 : 1320}>
      {children}
    </Stack>
  );
}

export function usePageTitle(title: string): void {
  useDocumentTitle([title, TAB_WORKSPACE, 'Restante'].join(' · '));
}

export function Page({ narrow, children, ...heading }: Heading & { narrow?: boolean }) {
  usePageTitle(heading.title);
  return (
    <Column narrow={narrow}>
      <HeadingRow {...heading} order={1} />
      {children}
    </Column>
  );
}

/** A titled card. `flush` lets a table reach its edges. */
export function Section({ flush, children, ...heading }: Heading & { flush?: boolean }) {
  return (
    <Paper withBorder component="section" aria-label={heading.title} miw={0}>
      <Box p="md" pb={flush ? 'xs' : 0}>
        <HeadingRow {...heading} order={2} />
      </Box>
      <Box p={flush ? 0 : 'md'}>{children}</Box>
    </Paper>
  );
}

/** A table whose rows become cards on a phone. An empty column name is the column of actions. */
export function DataTable({ label, columns, children }: { label: string; columns: string[]; children: ReactNode }) {
  // The style sheet labels a card's cells with these.
  const names = Object.fromEntries(columns.map((name, index) => [`--column-${index + 1}`, JSON.stringify(name)]));
  return (
    <div style={names} className="table-frame" role="group" aria-label={label} tabIndex={0}>
      <Table miw={{ xs: columns.length * 105 }}>
        <Table.Thead>
          <Table.Tr>
            {columns.map((name) => (
              <Table.Th key={name}>{name || <VisuallyHidden>Actions</VisuallyHidden>}</Table.Th>
            ))}
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>{children}</Table.Tbody>
      </Table>
    </div>
  );
}
