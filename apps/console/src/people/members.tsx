import { Badge, Button, Group, Modal, NativeSelect, Table, Text } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { TbPlus } from 'react-icons/tb';
import { useQuery } from '@tanstack/react-query';
import { CLI_MEMBER } from '#protocol';
import { allOf, answerOf, api, type Schemas } from '../api/client.js';
import { CALM_MS } from '../api/query-client.js';
import { type Role, useMe, useWorkspacePath } from '../api/session.js';
import { useAction } from '../api/use-action.js';
import { countTokensOf } from '../components/counters.js';
import { useCredentials } from '../components/credential-lists.js';
import { ConfirmButton, confirmFirst } from '../components/dialogs.js';
import { DataTable, Section } from '../components/layout.js';
import { Loaded } from '../components/states.js';
import { Invite, showInvitation } from './invite.js';
import { ROLES } from './roles.js';
import { TokensButton } from './tokens-button.js';

const STATUSES = {
  invited: { color: 'yellow', label: 'Invited' },
  'token-only': { color: 'gray', label: 'Tokens only' },
  joined: { color: 'teal', label: 'Joined' },
};

function Status({ email, status }: Pick<Schemas['MemberView'], 'email' | 'status'>) {
  const isCli = email === CLI_MEMBER && status === 'token-only';
  const { color, label } = isCli ? { color: 'gray', label: 'Command line' } : STATUSES[status];
  return (
    <>
      <Badge color={color} miw="max-content">
        {label}
      </Badge>
      {isCli && (
        <Text size="xs" c="dimmed">
          No person: the administrator’s “restante send” writes as this member.
        </Text>
      )}
    </>
  );
}

/** What becomes of the things that a person made, once they are no operator. */
function WhatEnds({ memberId }: { memberId: string }) {
  const made = useCredentials({ createdBy: memberId }).data ?? [];
  const agents = [...new Set(made.filter(({ kind }) => kind === 'agent').map(({ holder }) => `@${holder ?? ''}`))];
  return (
    <>
      {agents.length > 0 &&
        ` The tokens that they made for ${agents.join(', ')} end, and mail waits for a listener with a new one.`}
      {made.some(({ kind }) => kind !== 'agent') &&
        ' Their guest tokens, links and API keys will be listed under Left behind, for revoking.'}
    </>
  );
}

function MemberRow({ member: { id, email, role, status } }: { member: Schemas['MemberView'] }) {
  const me = useMe();
  const params = { path: { id } };
  const setRole = useAction((to: Role) => answerOf(api.PATCH('/api/v1/members/{id}', { params, body: { role: to } })), {
    done: (member) => `${email} is now ${member.role}`,
  });
  const renew = useAction(() => answerOf(api.POST('/api/v1/members/{id}/password-link', { params })), {
    onDone: ({ url, mailed }) => showInvitation(email, url, mailed),
  });
  const remove = useAction(() => answerOf(api.DELETE('/api/v1/members/{id}', { params })), {
    done: `${email} is removed`,
  });
  // An arrow key alone changes a list's choice, so no role changes unasked.
  const choose = (chosen: string) => {
    const to = ROLES.find(({ value }) => value === chosen);
    if (!to) return;
    const consequence = (
      <>
        {email} becomes {to.value}. {to.description}
        {to.value === 'member' && <WhatEnds memberId={id} />}
      </>
    );
    const amount = to.value === 'member' ? () => countTokensOf(id, false) : undefined;
    confirmFirst({ title: 'Change this role?', consequence, verb: 'Change role', amount }, () =>
      setRole.mutate(to.value),
    );
  };
  const removal = {
    title: 'Remove this member?',
    consequence: (
      <>
        {email} loses this workspace at once, and their tokens and unused invitations stop working.
        <WhatEnds memberId={id} />
      </>
    ),
    verb: 'Remove',
    amount: () => countTokensOf(id, true),
  };
  return (
    <Table.Tr>
      <Table.Td fw={500}>
        {email} {id === me.id && <Badge color="gray">You</Badge>}
      </Table.Td>
      <Table.Td>
        {me.role === 'owner' ? (
          <NativeSelect
            size="xs"
            w={110}
            aria-label={`Role of ${email}`}
            data={ROLES}
            value={setRole.isPending ? setRole.variables : role}
            onChange={({ target }) => choose(target.value)}
          />
        ) : (
          ROLES.find(({ value }) => value === role)?.label
        )}
      </Table.Td>
      <Table.Td>
        <Status email={email} status={status} />
      </Table.Td>
      <Table.Td>
        {me.role === 'owner' && id !== me.id && (
          <Group gap="xs" justify="flex-end" wrap="nowrap" miw="max-content">
            {status === 'invited' && (
              <Button size="xs" variant="default" loading={renew.isPending} onClick={() => renew.mutate()}>
                New link
              </Button>
            )}
            <TokensButton kind="member" holder={id} name={email} />
            <ConfirmButton aria-label={`Remove ${email}`} question={removal} onConfirm={() => remove.mutate()}>
              Remove
            </ConfirmButton>
          </Group>
        )}
      </Table.Td>
    </Table.Tr>
  );
}

export function Members() {
  const owns = useMe().role === 'owner';
  const path = useWorkspacePath();
  const [inviting, invite] = useDisclosure();
  const members = useQuery({
    queryKey: ['members'],
    queryFn: () => allOf((query) => api.GET('/api/v1/workspaces/{slug}/members', { params: { path, query } })),
    refetchInterval: CALM_MS,
  });
  return (
    <Section
      title="Members"
      description={owns ? 'The people of this workspace.' : 'Only an owner invites people or changes roles.'}
      actions={
        owns && (
          <Button leftSection={<TbPlus size={16} />} onClick={invite.open}>
            Invite
          </Button>
        )
      }
      flush
    >
      <Loaded query={members}>
        {(items) => (
          <DataTable label="Members" columns={['Email', 'Role', 'Status', '']}>
            {items.map((member) => (
              <MemberRow key={member.id} member={member} />
            ))}
          </DataTable>
        )}
      </Loaded>
      <Modal opened={inviting} onClose={invite.close} title="Invite a person">
        <Invite onClose={invite.close} />
      </Modal>
    </Section>
  );
}
