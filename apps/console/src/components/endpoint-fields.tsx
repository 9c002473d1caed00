import { Checkbox, SimpleGrid, TextInput } from '@mantine/core';
import type { UseFormReturnType } from '@mantine/form';
import type { Schemas } from '../api/client.js';

type Endpoint = Schemas['EndpointSettings'];

export type EndpointValues = ReturnType<typeof endpointValues>;

export function endpointValues(endpoint: Endpoint | null | undefined) {
  return { baseUrl: endpoint?.baseUrl ?? '', model: endpoint?.model ?? '', apiKey: '', eraseKey: false };
}

export function endpointOf({ baseUrl, model, apiKey, eraseKey }: EndpointValues): Endpoint {
  return { baseUrl, model, apiKey: apiKey.trim() || (eraseKey ? null : undefined) };
}

interface EndpointFieldsProps {
  form: Pick<UseFormReturnType<EndpointValues>, 'getInputProps' | 'getValues'>;
  saved: Endpoint | null | undefined;
  exampleModel: string;
}

/** The address, model and key of an OpenAI-compatible service. */
export function EndpointFields({ form, saved, exampleModel }: EndpointFieldsProps) {
  const keepsKey = saved?.hasApiKey === true && saved.baseUrl === form.getValues().baseUrl.trim();
  const keyHint = keepsKey
    ? 'A key is stored. Leave this empty to keep it.'
    : saved?.hasApiKey
      ? 'The stored key is erased when the base URL changes.'
      : 'Stored encrypted, and never shown again. A local service may need none.';
  return (
    <>
      <SimpleGrid cols={{ base: 1, sm: 2 }}>
        <TextInput label="Base URL" placeholder="https://api.openai.com/v1" {...form.getInputProps('baseUrl')} />
        <TextInput label="Model name" placeholder={exampleModel} {...form.getInputProps('model')} />
      </SimpleGrid>
      <TextInput
        label="API key"
        type="password"
        autoComplete="new-password"
        description={keyHint}
        {...form.getInputProps('apiKey')}
      />
      {keepsKey && <Checkbox label="Erase the stored key" {...form.getInputProps('eraseKey', { type: 'checkbox' })} />}
    </>
  );
}
