import { Alert, Anchor, Box, Button, TextInput } from '@mantine/core';
import { Link } from 'react-router';
import { answerOf, api } from '../api/client.js';
import { useAction } from '../api/use-action.js';
import { showOnce } from '../components/dialogs.js';
import { Section } from '../components/layout.js';
import { SettingsForm } from '../components/settings-form.js';
import { Loaded } from '../components/states.js';
import { When } from '../components/time.js';
import { DeliveryTable, useDeliveries } from '../deliveries/delivery-table.js';
import { type AgentProps, updateAgent } from './agent.js';

function LatestDeliveries({ agent }: AgentProps) {
  const latest = useDeliveries({ agent: agent.handle, kind: 'webhook' }, undefined, 3);
  return (
    <Loaded query={latest}>
      {({ items }) =>
        items.length > 0 && (
          <Box mt="md">
            <DeliveryTable items={items} />
            <Anchor component={Link} size="sm" to={`/deliveries?agent=${agent.handle}&kind=webhook`}>
              All its deliveries
            </Anchor>
          </Box>
        )
      }
    </Loaded>
  );
}

export function Webhook({ agent }: AgentProps) {
  const path = { handle: agent.handle };
  const test = useAction(() => answerOf(api.POST('/api/v1/agents/{handle}/webhook/test', { params: { path } })));
  const save = async ({ webhookUrl = '' }) => {
    const { webhookSecret } = await updateAgent(agent, { webhookUrl: webhookUrl.trim() || null });
    if (webhookSecret) showOnce('Webhook secret', webhookSecret, 'Your receiver checks each signature with it.');
  };
  return (
    <Section
      title="Webhook"
      description="Wakes a sleeping agent with a signed POST that holds IDs and no message text."
      actions={
        agent.webhookUrl && (
          <Button variant="default" loading={test.isPending} onClick={() => test.mutate()}>
            Send a test event
          </Button>
        )
      }
    >
      {agent.goneWebhook && (
        <Alert color="red" mb="md" title="The webhook was switched off" className="foreign">
          {agent.goneWebhook.url} answered 410 Gone <When at={agent.goneWebhook.at} />. Save a URL to switch it on
          again.
        </Alert>
      )}
      <SettingsForm values={{ webhookUrl: agent.webhookUrl ?? '' }} save={save}>
        {(form) => (
          <TextInput
            label="Webhook URL"
            placeholder="https://"
            description="A new URL gets a new secret. Empty switches it off."
            {...form.getInputProps('webhookUrl')}
          />
        )}
      </SettingsForm>
      {agent.webhookUrl && <LatestDeliveries agent={agent} />}
    </Section>
  );
}
