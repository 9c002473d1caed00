import { useSyncExternalStore } from 'react';

const PREFIX = 'restante-draft ';
/** Beside the tab's storage, which carries drafts over a reload but may be full or switched off. */
const drafts = new Map<string, string | null>();
const listeners = new Set<() => void>();

function inStorage<Result>(work: (storage: Storage) => Result): Result | undefined {
  try {
    return work(sessionStorage);
  } catch {
    return undefined;
  }
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** Text that somebody has typed and not sent. It is theirs alone, and outlasts the page that shows it. */
export class Draft {
  private readonly key: string;

  constructor(memberId: string, ...place: string[]) {
    this.key = PREFIX + [memberId, ...place].join(' ');
  }

  read(): string | null {
    if (!drafts.has(this.key)) drafts.set(this.key, inStorage((storage) => storage.getItem(this.key)) ?? null);
    return drafts.get(this.key) ?? null;
  }

  write(text: string | null): void {
    drafts.set(this.key, text);
    inStorage((storage) => (text === null ? storage.removeItem(this.key) : storage.setItem(this.key, text)));
    for (const listener of listeners) listener();
  }

  /** Takes out what has been sent, and keeps whatever was typed meanwhile. */
  forget(sent: string): void {
    const text = this.read() ?? '';
    this.write((text.startsWith(sent) ? text.slice(sent.length).trimStart() : text) || null);
  }
}

export const useDraftText = (draft: Draft) => useSyncExternalStore(subscribe, () => draft.read());

export function dropDrafts(): void {
  drafts.clear();
  inStorage((storage) => {
    for (const key of Object.keys(storage)) if (key.startsWith(PREFIX)) storage.removeItem(key);
  });
}
