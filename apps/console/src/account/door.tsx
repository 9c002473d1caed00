import {
  Alert,
  Button,
  Center,
  Paper,
  PasswordInput,
  type PasswordInputProps,
  Stack,
  Text,
  TextInput,
  type TextInputProps,
  Title,
} from '@mantine/core';
import { useDocumentTitle } from '@mantine/hooks';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { inPlainWords } from '../api/problems.js';
import { Brand } from '../shell/brand.js';

/** The frame of the pages that come before a session. */
export function Door({
  title,
  description,
  children,
}: {
  title: string;
  description?: ReactNode;
  children: ReactNode;
}) {
  useDocumentTitle(`${title} · Restante`);
  return (
    <Center component="main" mih="100dvh" p="md">
      <Stack w="100%" maw={410} align="center" gap="lg">
        <Brand />
        <Paper withBorder shadow="xs" p="xl" w="100%">
          <Title order={1}>{title}</Title>
          <Text size="sm" c="dimmed" mt={4} mb="lg" className="foreign">
            {description}
          </Text>
          {children}
        </Paper>
      </Stack>
    </Center>
  );
}

interface DoorFormProps {
  verb: string;
  enter: () => Promise<void>;
  children?: ReactNode;
}

export function DoorForm({ verb, enter, children }: DoorFormProps) {
  const entering = useMutation({ mutationFn: enter });
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        entering.mutate();
      }}
    >
      <Stack>
        {children}
        {entering.error && <Alert color="red">{inPlainWords(entering.error)}</Alert>}
        <Button type="submit" loading={entering.isPending} mt={4}>
          {verb}
        </Button>
      </Stack>
    </form>
  );
}

export function EmailInput(props: TextInputProps) {
  return (
    <TextInput label="Email" type="email" autoComplete="username" required withAsterisk={false} autoFocus {...props} />
  );
}

export function CurrentPasswordInput(props: PasswordInputProps) {
  return (
    <PasswordInput label="Current password" autoComplete="current-password" required withAsterisk={false} {...props} />
  );
}

export function NewPasswordInput(props: PasswordInputProps) {
  return (
    <PasswordInput
      label="Password"
      description="At least 10 characters."
      autoComplete="new-password"
      required
      withAsterisk={false}
      minLength={10}
      {...props}
    />
  );
}
