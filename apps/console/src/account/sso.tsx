import { Alert, Button, type ButtonProps } from '@mantine/core';
import { useMutation, useQuery } from '@tanstack/react-query';
import { answerOf, api, type Schemas } from '../api/client.js';
import { consoleHref } from '../api/place.js';
import { Loading } from '../components/states.js';
import { Door } from './door.js';

const STORAGE_KEY = 'restante-sso';

/** What this tab keeps while it is away at the provider. */
interface Trip {
  attempt: string;
  returnTo: string;
  /** The workspace of the invitation at `returnTo`, which the sign-in may accept by itself. */
  invitedTo?: string;
}

export function leaveForProvider({ url, attempt }: Schemas['SsoAttemptView'], invitedTo?: string): void {
  const trip: Trip = { attempt, returnTo: location.href, invitedTo };
  sessionStorage.setItem(STORAGE_KEY, JSON.stringify(trip));
  location.assign(url);
}

export function SsoButton({ invitedTo, children, ...look }: ButtonProps & { invitedTo?: string }) {
  const begin = useMutation({
    mutationFn: async () => leaveForProvider(await answerOf(api.POST('/api/v1/sso/begin')), invitedTo),
  });
  return (
    <>
      <Button loading={begin.isPending} onClick={() => begin.mutate()} {...look}>
        {children ?? 'Use single sign-on'}
      </Button>
      {begin.error && <Alert color="red">{begin.error.message}</Alert>}
    </>
  );
}

const keptTrip = () => JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? 'null') as Trip | null;

async function finish(): Promise<null> {
  const trip = keptTrip();
  if (!trip) throw new Error('This tab began no sign-in, or has finished it.');
  const body = { attempt: trip.attempt, query: location.search };
  const { memberships } = await answerOf(api.POST('/api/v1/sso/finish', { body }));
  sessionStorage.removeItem(STORAGE_KEY);
  const isAccepted = memberships.some(({ workspace }) => workspace === trip.invitedTo);
  location.replace(isAccepted ? consoleHref(trip.invitedTo) : trip.returnTo);
  return null;
}

/** Where the provider sends the browser back to. */
export function BackFromProvider() {
  const { error } = useQuery({ queryKey: ['sso'], queryFn: finish, staleTime: Infinity, refetchOnWindowFocus: false });
  return (
    <Door title={error ? 'That did not work' : 'Signing you in'} description={error?.message}>
      {error ? (
        <Button component="a" href={keptTrip()?.returnTo ?? consoleHref(undefined)} fullWidth>
          Go back
        </Button>
      ) : (
        <Loading />
      )}
    </Door>
  );
}
