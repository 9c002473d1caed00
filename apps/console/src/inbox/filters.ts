import { useUrlState } from '../components/url-state.js';
import { HOLDS, type State, STATES } from './state-badge.js';

const OPEN_STATES: State[] = ['submitted', 'working', 'input-required'];

export const STATE_OPTIONS = {
  open: 'Open',
  ...HOLDS,
  ...Object.fromEntries(Object.entries(STATES).map(([state, { label }]) => [state, label])),
};
export const TRUST_OPTIONS = { team: 'Team', outside: 'Outside' };

export type Filters = ReturnType<typeof useFilters>;

export function useFilters() {
  const url = useUrlState();
  const [state, heldFor] = [url.oneOf('state', STATES), url.oneOf('state', HOLDS)];
  const typed = (name: string) => url.get(name)?.trim() || undefined;
  return {
    state: url.get('state') === 'open' ? OPEN_STATES : state && [state],
    heldFor: heldFor && [heldFor],
    trust: url.oneOf('trust', TRUST_OPTIONS),
    sender: typed('sender'),
    q: typed('q'),
  };
}

export const narrows = (filters: Filters) => Object.values(filters).some(Boolean);

export function filtersInWords({ state, heldFor, trust, sender, q }: Filters): string {
  const labels = [...(state ?? []).map((name) => STATES[name].label), ...(heldFor ?? []).map((name) => HOLDS[name])];
  const parts = [
    labels.length > 0 && `marked ${labels.join(' or ')}`,
    trust && (trust === 'team' ? 'from the team' : 'from outside'),
    sender && `sent by ${sender}`,
    q && `found by “${q}”`,
  ].filter(Boolean);
  return parts.length > 0 ? `all tasks ${parts.join(', ')}` : 'every task in this inbox';
}
