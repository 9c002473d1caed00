import { Alert, Anchor, Button, Code, Stack, Text } from '@mantine/core';
import { useForm } from '@mantine/form';
import { useMutation } from '@tanstack/react-query';
import { Link, useLocation } from 'react-router';
import { answerOf, api } from '../api/client.js';
import { inPlainWords } from '../api/problems.js';
import { useSetup } from '../api/session.js';
import { Loaded } from '../components/states.js';
import { Door, EmailInput } from './door.js';

export function AskTheAdministrator() {
  return (
    <>
      The server’s administrator makes a new link with{' '}
      <Code style={{ whiteSpace: 'nowrap' }}>restante member reset</Code>.
    </>
  );
}

function RequestForm() {
  const typed = useLocation().state as { email?: string } | null;
  const form = useForm({ initialValues: { email: typed?.email ?? '' } });
  const request = useMutation({
    mutationFn: (email: string) => answerOf(api.POST('/api/v1/password-link/request', { body: { email } })),
  });
  return (
    <form onSubmit={form.onSubmit(({ email }) => request.mutate(email))}>
      <Stack>
        <EmailInput description="We mail a link that sets a new password." {...form.getInputProps('email')} />
        {request.error && <Alert color="red">{inPlainWords(request.error)}</Alert>}
        {request.isSuccess && (
          <Alert color="teal" className="foreign">
            If {request.variables} has a password here, a link is on its way. It works once, within an hour.
          </Alert>
        )}
        <Button type="submit" variant={request.isSuccess ? 'default' : 'filled'} loading={request.isPending}>
          {request.isSuccess ? 'Send another' : 'Send the link'}
        </Button>
      </Stack>
    </form>
  );
}

export function ForgotPassword() {
  return (
    <Door title="Forgot your password?">
      <Loaded query={useSetup()}>
        {({ mail }) =>
          mail ? (
            <RequestForm />
          ) : (
            <Text size="sm">
              This server sends no mail. <AskTheAdministrator />
            </Text>
          )
        }
      </Loaded>
      <Anchor component={Link} to="/" size="sm" display="inline-block" mt="lg">
        Back to sign-in
      </Anchor>
    </Door>
  );
}
