import { countCharacters, isFile, LIMITS, type Message, partText } from '#protocol';
import { invalidField } from '../../common/index.js';
import { readParts } from './parts.js';
import type { WireObject } from './wire-object.js';

const ROLES = ['ROLE_UNSPECIFIED', 'ROLE_USER', 'ROLE_AGENT'] as const;

function jsonBytes(values: unknown[]): number {
  return values.reduce<number>(
    (sum, value) => sum + (value === undefined ? 0 : Buffer.byteLength(JSON.stringify(value))),
    0,
  );
}

/** Reads the `message` of a send request, and holds the request to the limits on what a caller may send. */
export function readCallerMessage(request: WireObject): Message {
  const wire = request.child('message') ?? request.missing('message');
  const messageId = wire.requiredId('messageId');
  if (wire.enum('role', ROLES) !== 'ROLE_USER') throw wire.refuse('role', 'must be ROLE_USER');
  const message: Message = {
    messageId,
    contextId: wire.id('contextId'),
    taskId: wire.id('taskId'),
    role: 'ROLE_USER',
    parts: readParts(wire),
    metadata: wire.struct('metadata'),
    extensions: wire.strings('extensions'),
    referenceTaskIds: wire.ids('referenceTaskIds'),
  };

  const characters = message.parts.reduce((sum, part) => sum + (isFile(part) ? 0 : countCharacters(partText(part))), 0);
  if (characters > LIMITS.messageCharacters) {
    throw wire.refuse('parts', `hold ${characters} characters; the limit is ${LIMITS.messageCharacters}`);
  }
  const otherBytes = jsonBytes([
    request.struct('metadata'),
    message.metadata,
    message.extensions,
    message.referenceTaskIds,
    ...message.parts.flatMap((part) => [part.url, part.metadata, part.filename, part.mediaType]),
  ]);
  if (otherBytes > LIMITS.otherFieldBytes) {
    throw invalidField(
      'message.metadata',
      `with extensions, referenceTaskIds and the parts' other fields is ${otherBytes} bytes; the limit is ${LIMITS.otherFieldBytes}`,
    );
  }
  return message;
}
