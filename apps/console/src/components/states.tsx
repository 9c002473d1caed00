import { Alert, Button, Skeleton, Stack, Text, ThemeIcon } from '@mantine/core';
import type { IconType } from 'react-icons';
import { TbAlertTriangle } from 'react-icons/tb';
import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { ApiError } from '../api/client.js';
import { inPlainWords } from '../api/problems.js';

export function Loading() {
  return (
    <Stack role="status" aria-label="Loading" gap="sm" p="md" w="100%">
      <Skeleton height={18} width="40%" />
      <Skeleton height={18} />
      <Skeleton height={18} width="75%" />
    </Stack>
  );
}

interface EmptyProps {
  icon: IconType;
  title: string;
  /** What to do next. */
  children: ReactNode;
  action?: ReactNode;
}

export function Empty({ icon: Glyph, title, children, action }: EmptyProps) {
  return (
    <Stack align="center" gap={6} px="md" py={40} m="auto" maw={440} ta="center">
      <ThemeIcon variant="light" size={44} radius="xl" mb={4}>
        <Glyph size={22} />
      </ThemeIcon>
      <Text fw={600}>{title}</Text>
      <Text size="sm" c="dimmed" mb={action ? 'xs' : 0}>
        {children}
      </Text>
      {action}
    </Stack>
  );
}

export function Failure({ error, retry }: { error: Error; retry?: () => unknown }) {
  return (
    <Alert color="red" icon={<TbAlertTriangle size={20} />} title="This could not be loaded" m="md">
      <Stack align="flex-start" gap="xs">
        {inPlainWords(error)}
        {retry && (
          <Button size="xs" variant="default" onClick={retry}>
            Try again
          </Button>
        )}
      </Stack>
    </Alert>
  );
}

/** Shows a query's data once it is there. A passing failure keeps the last data, and with it any half-filled form. */
export function Loaded<Data>({
  query,
  children,
}: {
  query: UseQueryResult<Data>;
  children: (data: Data) => ReactNode;
}) {
  const { data, error, refetch } = query;
  const refused = error instanceof ApiError && error.status >= 400 && error.status < 500;
  if (error && (data === undefined || refused)) return <Failure error={error} retry={() => refetch()} />;
  return data === undefined ? <Loading /> : children(data);
}
