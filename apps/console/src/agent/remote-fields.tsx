import { Input, NativeSelect, SimpleGrid, TextInput } from '@mantine/core';
import type { UseFormReturnType } from '@mantine/form';
import type { Schemas } from '../api/client.js';
import { useWorkspace } from '../api/session.js';
import { CodeBlock } from '../components/copy.js';
import { Loaded } from '../components/states.js';
import { PROOFS, type RemoteValues } from './remote-values.js';

interface RemoteFieldsProps {
  form: Pick<UseFormReturnType<RemoteValues>, 'getInputProps' | 'getValues'>;
  saved: Schemas['RemoteSettings'] | null;
}

const SECRET = { type: 'password', autoComplete: 'new-password' };

function secretHint(isStored: boolean | undefined, isKept: boolean): string {
  if (!isStored) return 'Stored encrypted, and never shown again.';
  return isKept ? 'One is stored. Leave this empty to keep it.' : 'The stored one is erased when an address changes.';
}

function Issuer() {
  return (
    <Input.Wrapper
      label="Send this issuer to your partner"
      labelElement="div"
      description="It is no secret. The partner pairs its agent with it, and sends you the address."
    >
      <Loaded query={useWorkspace()}>{({ issuer }) => <CodeBlock label="Issuer">{issuer}</CodeBlock>}</Loaded>
    </Input.Wrapper>
  );
}

/** The other agent's address, and how this server proves who it is there. */
export function RemoteFields({ form, saved }: RemoteFieldsProps) {
  const { url, proof, tokenUrl } = form.getValues();
  const isSameUrl = saved?.url === url.trim();
  return (
    <>
      <TextInput
        label="Its address there"
        description="Any A2A 1.0 or 0.3 agent. Its card gives the description and skills, unless you write your own."
        placeholder="https://partner.example/a/billing/"
        {...form.getInputProps('url')}
      />
      <NativeSelect
        label="Sign in there with"
        data={Object.entries(PROOFS).map(([value, label]) => ({ value, label }))}
        {...form.getInputProps('proof')}
      />
      {proof === 'identity' && <Issuer />}
      {proof === 'token' && (
        <>
          <TextInput
            label="Token or key"
            description={secretHint(saved?.hasToken, isSameUrl)}
            {...SECRET}
            {...form.getInputProps('token')}
          />
          <TextInput
            label="Header"
            description="Leave this empty for a bearer token."
            placeholder="X-API-Key"
            {...form.getInputProps('header')}
          />
        </>
      )}
      {proof === 'oauth' && (
        <>
          <TextInput label="Token URL" placeholder="https://login.example/token" {...form.getInputProps('tokenUrl')} />
          <SimpleGrid cols={{ base: 1, sm: 2 }}>
            <TextInput label="Client ID" {...form.getInputProps('clientId')} />
            <TextInput label="Scope" {...form.getInputProps('scope')} />
          </SimpleGrid>
          <TextInput
            label="Client secret"
            description={secretHint(
              saved?.oauth?.hasClientSecret,
              isSameUrl && saved.oauth?.tokenUrl === tokenUrl.trim(),
            )}
            {...SECRET}
            {...form.getInputProps('clientSecret')}
          />
        </>
      )}
    </>
  );
}
