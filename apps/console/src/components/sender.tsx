import { Badge } from '@mantine/core';
import { TbWorld } from 'react-icons/tb';
import { WORKSPACE_SUBJECT } from '#protocol';
import type { Schemas } from '../api/client.js';

export type Sender = Schemas['TaskSender'];

export function senderName({ kind, handle, email, workspace, name, subject }: Sender): string {
  if (handle) return subject && subject !== WORKSPACE_SUBJECT ? `@${handle} (${subject})` : `@${handle}`;
  if (kind === 'member') return email ?? `A member of ${workspace ?? 'a workspace'}`;
  if (kind === 'key') return name ? `${name} (API key)` : 'An API key';
  return 'Anonymous';
}

/** What the inbox's sender filter knows this sender by. */
export function senderFilter({ handle, email, id, subject }: Sender): string {
  return handle && !subject ? `@${handle}` : (email ?? id ?? 'anonymous');
}

export function OutsideBadge() {
  return (
    <Badge color="orange" leftSection={<TbWorld size={12} />} miw="max-content">
      Outside
    </Badge>
  );
}
