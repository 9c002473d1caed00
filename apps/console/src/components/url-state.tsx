import { Button, Group } from '@mantine/core';
import { TbChevronRight, TbChevronsLeft } from 'react-icons/tb';
import { useSearchParams } from 'react-router';

type Changes = Record<string, string | null | undefined>;

/** Filters and the page's position, kept in the URL so that a view can be reloaded and shared. */
export function useUrlState() {
  const [params, setParams] = useSearchParams();
  const changed = (changes: Changes) => {
    const next = new URLSearchParams(params);
    for (const [name, value] of Object.entries(changes)) {
      if (value) next.set(name, value);
      else next.delete(name);
    }
    return next;
  };
  return {
    get: (name: string) => params.get(name) ?? undefined,
    /** The value, if it is one of these options. */
    oneOf: <Value extends string>(name: string, options: Record<Value, unknown>) =>
      (Object.keys(options) as Value[]).find((value) => value === params.get(name)),
    link: (changes: Changes) => ({ search: changed(changes).toString() }),
    set: (changes: Changes) => setParams(changed(changes)),
    /** A new filter starts at the first page. */
    filter: (changes: Changes) => setParams(changed({ ...changes, cursor: null })),
  };
}

/** For lists that run from the newest to the oldest, unless `oldestFirst`. */
export function Pager({ nextCursor, oldestFirst }: { nextCursor: string | null; oldestFirst?: boolean }) {
  const url = useUrlState();
  if (!nextCursor && !url.get('cursor')) return null;
  return (
    <Group justify="space-between" p="sm">
      <Button
        size="xs"
        variant="default"
        leftSection={<TbChevronsLeft size={14} />}
        disabled={!url.get('cursor')}
        onClick={() => url.set({ cursor: null })}
      >
        {oldestFirst ? 'Oldest' : 'Newest'}
      </Button>
      <Button
        size="xs"
        variant="default"
        rightSection={<TbChevronRight size={14} />}
        disabled={!nextCursor}
        onClick={() => url.set({ cursor: nextCursor })}
      >
        {oldestFirst ? 'Newer' : 'Older'}
      </Button>
    </Group>
  );
}
