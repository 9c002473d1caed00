import { MultiSelect, Select, SimpleGrid, Switch, TextInput } from '@mantine/core';
import type { UseFormReturnType } from '@mantine/form';
import type { Schemas } from '../api/client.js';
import { CONTINUITY } from '../api/field-names.js';
import { useAgents } from '../api/session.js';
import { WholeInput } from '../components/settings-form.js';
import { INVOKE_SCOPE } from './key-obstacles.js';

export type ApiKey = Schemas['ApiKeyView'];
export type KeyValues = Pick<
  ApiKey,
  'name' | 'agents' | 'tier' | 'scopes' | 'ratePerMinute' | 'dailyBudget' | 'continuity' | 'expiresAt'
>;

export const agentLabel = (handle: string) => (handle === '*' ? 'Every invocable agent' : `@${handle}`);

export function KeyFields({ form }: { form: UseFormReturnType<KeyValues> }) {
  const { agents, scopes, expiresAt } = form.getValues();
  const invocable = useAgents().data?.filter((agent) => agent.invocable) ?? [];
  const handles = new Set(['*', ...invocable.map((agent) => agent.handle), ...agents]);
  return (
    <>
      <TextInput label="Name" required data-autofocus {...form.getInputProps('name')} />
      <MultiSelect
        label="Agents"
        description="An agent is offered here once it is marked invocable in its settings."
        searchable
        data={[...handles].map((handle) => ({ value: handle, label: agentLabel(handle) }))}
        {...form.getInputProps('agents')}
      />
      <SimpleGrid cols={{ base: 1, xs: 3 }}>
        <WholeInput label="Daily budget" description="Invokes in a UTC day." {...form.getInputProps('dailyBudget')} />
        <WholeInput label="Rate" description="Requests a minute." {...form.getInputProps('ratePerMinute')} />
        <WholeInput label="Tier" description="Invoking needs 2 or 3." {...form.getInputProps('tier')} />
      </SimpleGrid>
      <Select
        label="The agent remembers"
        description="If several people share the key, choose nothing, or give each a context. A change erases the memory."
        allowDeselect={false}
        data={Object.entries(CONTINUITY).map(([value, label]) => ({ value, label }))}
        {...form.getInputProps('continuity')}
      />
      <TextInput
        type="date"
        label="Expires"
        description="It stops working as this day begins, in UTC. Leave it empty for never."
        {...form.getInputProps('expiresAt')}
        max="9999-12-31"
        value={expiresAt?.slice(0, 10) ?? ''}
        onChange={({ target }) =>
          form.setFieldValue('expiresAt', target.value ? `${target.value}T00:00:00.000Z` : null)
        }
      />
      <Switch
        label={`Scope ${INVOKE_SCOPE}`}
        description="Without it, the key is refused."
        checked={scopes.includes(INVOKE_SCOPE)}
        onChange={(event) => form.setFieldValue('scopes', event.currentTarget.checked ? [INVOKE_SCOPE] : [])}
      />
    </>
  );
}
