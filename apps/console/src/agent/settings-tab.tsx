import { SimpleGrid, Switch } from '@mantine/core';
import { useNavigate } from 'react-router';
import { answerOf, api } from '../api/client.js';
import { useAction } from '../api/use-action.js';
import { countAgent } from '../components/counters.js';
import { DeleteSection } from '../components/delete-section.js';
import type { Question } from '../components/dialogs.js';
import { Column, Section } from '../components/layout.js';
import { counted } from '../components/numbers.js';
import { SettingsForm, WholeInput } from '../components/settings-form.js';
import { duration } from '../components/time.js';
import { FileSettings } from '../files/file-settings.js';
import { type Agent, type AgentProps, updateAgent } from './agent.js';
import { ApprovalSettings } from './approval-settings.js';

function CallerSettings({ agent }: AgentProps) {
  const { answerWaitSeconds, streaming, pushNotifications, invocable } = agent;
  return (
    <Section title="How callers get their answer" description="A caller can always ask for its task with GetTask.">
      <SettingsForm
        values={{ answerWaitSeconds, streaming, pushNotifications, invocable }}
        save={(changes) => updateAgent(agent, changes)}
      >
        {(form) => (
          <>
            <WholeInput
              label="Wait for the answer, in seconds"
              description="Empty: a call that asks to wait does so while an answer is likely. 0: no call waits. Up to 120: every call waits that long at most, unless it says not to."
              placeholder="Each call decides"
              {...form.getInputProps('answerWaitSeconds')}
            />
            <Switch
              label="Streaming"
              description="Callers can follow a task as server-sent events."
              {...form.getInputProps('streaming', { type: 'checkbox' })}
            />
            <Switch
              label="Push notifications"
              description="Callers with a token can have each change posted to a URL of theirs."
              {...form.getInputProps('pushNotifications', { type: 'checkbox' })}
            />
            <Switch
              label="Invocable"
              description="API keys of this workspace can ask for a direct answer. Its name, description and skills become public."
              {...form.getInputProps('invocable', { type: 'checkbox' })}
            />
          </>
        )}
      </SettingsForm>
    </Section>
  );
}

function aboutTimeLimit({ handle }: Agent, taskTtlSeconds: number): Question {
  const params = { path: { handle }, query: { taskTtlSeconds } };
  return {
    title: `Fail tasks after ${duration(taskTtlSeconds)}?`,
    consequence:
      'The limit also applies to the tasks that are open now. They stay failed if you lift it, but their unanswered messages can be sent again from Needs a person.',
    verb: 'Set the limit',
    async amount() {
      const { count } = await answerOf(api.GET('/api/v1/agents/{handle}/expiring', { params }));
      return count === 0 ? 'No open task is that old yet.' : `${counted(count, 'open task')} will fail at once.`;
    },
  };
}

function WorkSettings({ agent }: AgentProps) {
  const { leaseSeconds, maxAttempts, taskTtlSeconds } = agent;
  return (
    <Section title="Leases and retries" description="An item whose lease runs out is offered to the agent again.">
      <SettingsForm
        values={{ leaseSeconds, maxAttempts, taskTtlSeconds }}
        question={({ taskTtlSeconds: limit }) => (limit ? aboutTimeLimit(agent, limit) : undefined)}
        save={(changes) => updateAgent(agent, changes)}
      >
        {(form) => (
          <SimpleGrid cols={{ base: 1, sm: 3 }}>
            <WholeInput
              label="Lease, in seconds"
              description="Progress renews it."
              {...form.getInputProps('leaseSeconds')}
            />
            <WholeInput
              label="Attempts"
              description="After the last, the task fails."
              {...form.getInputProps('maxAttempts')}
            />
            <WholeInput
              label="Time limit, in seconds"
              description="A task unfinished for this long fails."
              placeholder="None"
              {...form.getInputProps('taskTtlSeconds')}
            />
          </SimpleGrid>
        )}
      </SettingsForm>
    </Section>
  );
}

export function SettingsTab({ agent }: AgentProps) {
  const navigate = useNavigate();
  const path = { handle: agent.handle };
  const deletion = useAction(() => answerOf(api.DELETE('/api/v1/agents/{handle}', { params: { path } })), {
    done: `@${agent.handle} is deleted`,
    onDone: () => void navigate('/'),
  });
  return (
    <Column narrow>
      <ApprovalSettings agent={agent} />
      <CallerSettings agent={agent} />
      <FileSettings agent={agent} />
      <WorkSettings agent={agent} />
      <DeleteSection
        what="agent"
        name={agent.handle}
        consequence="Its open tasks fail, and its messages and tokens are erased."
        amount={() => countAgent(agent.handle)}
        deletion={deletion}
      />
    </Column>
  );
}
