import { Anchor, Button, Table } from '@mantine/core';
import { modals } from '@mantine/modals';
import { answerOf, api } from '../api/client.js';
import { consoleHref, openWorkspace, TAB_WORKSPACE } from '../api/place.js';
import { useAccount, useSetup } from '../api/session.js';
import { useAction } from '../api/use-action.js';
import { ConfirmButton } from '../components/dialogs.js';
import { DataTable, Section } from '../components/layout.js';
import { JoinAccount, NewWorkspace } from './gaining.js';

export const askForNewWorkspace = () => modals.open({ title: 'New workspace', children: <NewWorkspace /> });
const askForOtherAccount = () => modals.open({ title: 'Join another account', children: <JoinAccount /> });

function LeaveButton({ workspace }: { workspace: string }) {
  const leave = useAction(
    async () => {
      await answerOf(api.POST('/api/v1/account/leave', { body: { workspace } }));
      if (workspace === TAB_WORKSPACE) await openWorkspace(undefined);
    },
    { done: `You have left ${workspace}` },
  );
  const question = {
    title: `Leave ${workspace}?`,
    consequence:
      'You lose your tasks there. Your tokens, your unused invitations and the agents’ tokens that you made there end.',
    verb: 'Leave',
  };
  return (
    <ConfirmButton aria-label={`Leave ${workspace}`} question={question} onConfirm={() => leave.mutate()}>
      Leave
    </ConfirmButton>
  );
}

export function YourWorkspaces() {
  const { memberships, mayCreateWorkspaces } = useAccount();
  const passwordsOff = useSetup().data?.passwordsOff;
  const actions = (
    <>
      {!passwordsOff && (
        <Button variant="default" onClick={askForOtherAccount}>
          Join another account
        </Button>
      )}
      {mayCreateWorkspaces && <Button onClick={askForNewWorkspace}>New workspace</Button>}
    </>
  );
  return (
    <Section
      title="Your workspaces"
      description="To add one, open its invitation while you are signed in."
      actions={actions}
      flush
    >
      <DataTable label="Your workspaces" columns={['Workspace', 'Role', 'Known as', '']}>
        {memberships.map(({ workspace, role, email }) => (
          <Table.Tr key={workspace}>
            <Table.Td>
              <Anchor href={consoleHref(workspace)} size="sm" fw={500}>
                {workspace}
              </Anchor>
            </Table.Td>
            <Table.Td>{role}</Table.Td>
            <Table.Td className="foreign">{email}</Table.Td>
            <Table.Td ta="right">
              <LeaveButton workspace={workspace} />
            </Table.Td>
          </Table.Tr>
        ))}
      </DataTable>
    </Section>
  );
}
