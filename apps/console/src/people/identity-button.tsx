import { Alert, Button, Modal, Stack, Text, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { useDisclosure } from '@mantine/hooks';
import { answerOf, api, type Schemas } from '../api/client.js';
import { useAction } from '../api/use-action.js';
import { DialogButtons } from '../components/dialogs.js';
import { Problem } from '../components/problem.js';

interface GuestProps {
  guest: Schemas['GuestView'];
}

function IdentityForm({ guest: { handle, identity }, onClose }: GuestProps & { onClose: () => void }) {
  const params = { path: { handle } };
  const { issuer = '', subject = '' } = identity ?? {};
  const form = useForm({ initialValues: { issuer, subject, audience: identity?.audience ?? '' } });
  const put = (wanted: typeof identity) =>
    answerOf(api.PATCH('/api/v1/guests/{handle}', { params, body: { identity: wanted } }));
  const save = useAction(
    async (values: typeof form.values) => {
      await put({ ...values, audience: values.audience.trim() || null });
      const { problem } = await answerOf(api.POST('/api/v1/guests/{handle}/identity/test', { params }));
      return problem;
    },
    { form, done: 'Saved', onDone: (problem) => problem ?? onClose() },
  );
  const remove = useAction(() => put(null), { done: 'The identity is removed', onDone: onClose });
  return (
    <form onSubmit={form.onSubmit((values) => save.mutate(values))}>
      <Stack>
        <Text size="sm">Whoever brings such a JWT to an agent of this workspace is @{handle}.</Text>
        <TextInput label="Issuer" placeholder="https://login.example.com" required {...form.getInputProps('issuer')} />
        <TextInput
          label="Subject"
          description="Exactly as in the JWT, or * for any. Another Restante’s is “workspace”."
          required
          {...form.getInputProps('subject')}
        />
        <TextInput
          label="Audience"
          description="Needed with *. If empty, it must be the address that is called."
          {...form.getInputProps('audience')}
        />
        <Problem of={save} />
        {save.data && (
          <Alert color="orange" py="xs" className="foreign">
            Its JWTs are refused until the issuer’s keys can be read. {save.data}
          </Alert>
        )}
        {identity && (
          <Button
            variant="subtle"
            color="red"
            size="xs"
            mr="auto"
            loading={remove.isPending}
            onClick={() => remove.mutate()}
          >
            Remove the identity
          </Button>
        )}
        <DialogButtons busy={save.isPending} onCancel={onClose}>
          Save and test
        </DialogButtons>
      </Stack>
    </form>
  );
}

export function IdentityButton({ guest }: GuestProps) {
  const [opened, { open, close }] = useDisclosure();
  const title = `Identity of @${guest.handle}`;
  return (
    <>
      <Button size="xs" variant="default" aria-label={title} onClick={open}>
        Identity
      </Button>
      <Modal opened={opened} onClose={close} title={title}>
        <IdentityForm guest={guest} onClose={close} />
      </Modal>
    </>
  );
}
