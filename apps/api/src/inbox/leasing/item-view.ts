import { type InboxItem, type LeasedItem, partsText } from '#protocol';
import type { FileSigner } from '../../files/index.js';
import { placeMessage } from '../../tasks/index.js';
import { conversationKeyOf, type Notice } from '../notice.js';
import type { ItemDetails, LeasedDetails } from './items.repository.js';

function contentOf(item: ItemDetails): Notice {
  if (item.notice) return item.notice;
  const { taskId, agentId, callerId, contextId, sender, message } = item;
  return {
    contextId,
    conversationKey: conversationKeyOf({ id: taskId, agentId, callerId, contextId }),
    from: sender,
    message,
  };
}

function decisionOf({ person }: ItemDetails): Pick<InboxItem, 'person' | 'round'> {
  return person ? { person: { note: person.note, approved: person.approved }, round: person.round } : {};
}

export function itemView(item: ItemDetails, signer: FileSigner): InboxItem {
  const content = contentOf(item);
  const place = { id: item.taskId, contextId: content.contextId };
  const files = signer.files(content.message.parts);
  return {
    id: item.id,
    kind: item.kind,
    attempt: item.attempt,
    taskId: item.taskId,
    ...content,
    message: placeMessage(signer.signed(content.message), place),
    text: partsText(content.message.parts),
    files: files.length > 0 ? files : undefined,
    history: (item.history ?? []).map((message) => placeMessage(signer.signed(message), place)),
    trust: item.trust,
    ...decisionOf(item),
    traceparent: item.traceparent ?? undefined,
    createdAt: item.createdAt.toISOString(),
  };
}

export function leasedItemView(item: LeasedDetails, signer: FileSigner): LeasedItem {
  return Object.assign(itemView(item, signer), {
    leaseToken: item.leaseToken,
    leaseExpiresAt: item.leaseExpiresAt.toISOString(),
  });
}
