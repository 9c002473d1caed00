import { useMe } from '../api/session.js';
import { Credentials } from '../components/credentials.js';
import { Page } from '../components/layout.js';
import { Guests } from './guests.js';
import { Members } from './members.js';

export function PeoplePage() {
  const { workspace } = useMe();
  return (
    <Page title="Members and guests">
      <Members />
      <Credentials
        title="Left behind"
        description="These still work, and whoever made them is no operator any more, or is not known. Revoke them, or rotate a key to keep it."
        filter={{ orphanedIn: workspace }}
      />
      <Guests />
    </Page>
  );
}
