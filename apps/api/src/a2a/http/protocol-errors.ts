import { DomainError } from '../../common/index.js';

/** The specification's own errors, by reason, with their JSON-RPC codes. */
export const PROTOCOL_ERRORS = new Map([
  ['TASK_NOT_FOUND', -32001],
  ['TASK_NOT_CANCELABLE', -32002],
  ['PUSH_NOTIFICATION_NOT_SUPPORTED', -32003],
  ['UNSUPPORTED_OPERATION', -32004],
  ['CONTENT_TYPE_NOT_SUPPORTED', -32005],
  ['VERSION_NOT_SUPPORTED', -32009],
]);

/** The reason and the retry delay go in the body too, because the official JavaScript client drops the headers. */
export function errorDetails({ reason, extra: { retryAfterSeconds, fields } }: DomainError): object[] {
  const detail = (type: string, content: object) => ({ '@type': `type.googleapis.com/google.rpc.${type}`, ...content });
  const domain = PROTOCOL_ERRORS.has(reason) ? 'a2a-protocol.org' : 'restante';
  const metadata = retryAfterSeconds === undefined ? {} : { retryAfterSeconds: String(retryAfterSeconds) };
  const details = [detail('ErrorInfo', { reason, domain, metadata })];
  if (retryAfterSeconds !== undefined) details.push(detail('RetryInfo', { retryDelay: `${retryAfterSeconds}s` }));
  if (fields) details.push(detail('BadRequest', { fieldViolations: fields }));
  return details;
}
