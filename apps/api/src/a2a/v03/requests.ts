import { isObject, type JsonObject } from '#protocol';
import { DomainError } from '../../common/index.js';
import { WRAPPED_DATA } from './results.js';

/**
 * A 0.3 request's parameters in the form of 1.0. Nothing is refused here: what is wrong stays wrong, for the one reader
 * of requests to refuse in its turn.
 */

/** What that reader's refusals name, in the words of 0.3. */
const NAMES_IN_03: [RegExp, string][] = [
  [/taskPushNotificationConfig/g, 'pushNotificationConfig'],
  [/authentication\.scheme\b/g, 'authentication.schemes'],
  [/returnImmediately/g, 'blocking'],
  [/must be (one of )?ROLE_USER(, ROLE_AGENT)?/g, 'must be "user"'],
  [/text, data, raw and url/g, 'text, data and file'],
  [/\]\.raw\b/g, '].file.bytes'],
  [/\]\.url\b/g, '].file.uri'],
  [/\bGetTask\b/g, 'tasks/get'],
  [/\bSendMessage\b/g, 'message/send'],
];

function changed(value: unknown, change: (fields: JsonObject) => JsonObject): unknown {
  return isObject(value) ? change(value) : value;
}

function partFrom03({ kind, text, data, file, metadata }: JsonObject): JsonObject {
  const { bytes, uri, name, mimeType } = isObject(file) ? file : {};
  const part = { text, data: kind === 'data' ? data : (data ?? undefined), metadata };
  if (isObject(metadata) && metadata[WRAPPED_DATA] === true && isObject(data) && 'value' in data) {
    const { [WRAPPED_DATA]: _, ...own } = metadata;
    return { ...part, data: data.value, metadata: Object.keys(own).length > 0 ? own : undefined };
  }
  return { ...part, raw: bytes, url: uri, filename: name, mediaType: mimeType };
}

function messageFrom03(message: JsonObject): JsonObject {
  const { role, parts } = message;
  return {
    ...message,
    role: role === 'user' ? 'ROLE_USER' : undefined,
    parts: Array.isArray(parts) ? parts.map((part) => changed(part, partFrom03)) : parts,
  };
}

export function pushConfigFrom03(config: JsonObject): JsonObject {
  const authentication = changed(config.authentication, ({ schemes, credentials }) => ({
    scheme: Array.isArray(schemes) ? (schemes[0] as unknown) : schemes,
    credentials,
  }));
  return { ...config, authentication };
}

export function sendFrom03(params: JsonObject): JsonObject {
  // Always with a configuration, since a 0.3 send waits unless it says not to.
  const configuration = changed(params.configuration ?? {}, ({ blocking, historyLength, pushNotificationConfig }) => ({
    returnImmediately: typeof blocking === 'boolean' ? !blocking : blocking,
    historyLength,
    taskPushNotificationConfig: changed(pushNotificationConfig, pushConfigFrom03),
  }));
  return { ...params, message: changed(params.message, messageFrom03), configuration };
}

export function refusalIn03(error: unknown): never {
  if (!(error instanceof DomainError)) throw error;
  const reword = (text: string) => NAMES_IN_03.reduce((all, [name, in03]) => all.replace(name, in03), text);
  const fields = error.extra.fields?.map(({ field, description }) => ({
    field: reword(field),
    description: reword(description),
  }));
  throw new DomainError(error.kind, error.reason, reword(error.message), { ...error.extra, fields });
}
