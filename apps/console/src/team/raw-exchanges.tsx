import { Accordion, Stack } from '@mantine/core';
import { JsonBlock } from '../components/copy.js';
import { Section } from '../components/layout.js';
import type { Exchange } from './a2a-call.js';

export function RawExchanges({ exchanges }: { exchanges: Exchange<unknown>[] }) {
  return (
    <Section title="Raw JSON-RPC" flush>
      <Accordion multiple>
        {exchanges.map(({ request, status, response }) => (
          <Accordion.Item key={request.method} value={request.method} bd={0}>
            <Accordion.Control fz="sm">
              {request.method} · HTTP {status}
            </Accordion.Control>
            <Accordion.Panel>
              <Stack gap="xs">
                <JsonBlock label={`the ${request.method} request`} value={request} />
                <JsonBlock label={`the ${request.method} response`} value={response} />
              </Stack>
            </Accordion.Panel>
          </Accordion.Item>
        ))}
      </Accordion>
    </Section>
  );
}
