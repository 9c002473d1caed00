import type { Request } from 'express';
import { isObject } from '#protocol';
import { DomainError } from '../../common/index.js';
import { type ErrorFormat, HTTP_STATUS } from '../../http/index.js';
import { errorDetails, PROTOCOL_ERRORS } from './protocol-errors.js';
import type { Wording } from './wording.js';

export type RpcId = string | number | null;

export interface RpcRequest {
  id: RpcId;
  method: string;
  params: unknown;
}

const ENVELOPE_CODES = new Map([
  ['INVALID_JSON', -32700],
  ['NOT_A_REQUEST', -32600],
  ['METHOD_NOT_FOUND', -32601],
]);

function isRpcId(id: unknown): id is RpcId {
  return typeof id === 'string' || typeof id === 'number' || id === null;
}

function notARequest(problem: string): DomainError {
  return new DomainError('invalid', 'NOT_A_REQUEST', `This is not a JSON-RPC 2.0 request: ${problem}.`);
}

export function readRpcRequest(body: unknown): RpcRequest {
  if (body === undefined) throw new DomainError('invalid', 'INVALID_JSON', 'The body is empty.');
  if (Array.isArray(body)) throw notARequest('batches are not supported');
  if (!isObject(body)) throw notARequest('it must be an object');
  const { jsonrpc, id, method, params } = body;
  if (jsonrpc !== '2.0') throw notARequest('jsonrpc must be "2.0"');
  if (typeof method !== 'string') throw notARequest('method must be a string');
  // A notification gets no answer, so its sender could never learn its task's ID.
  if (!isRpcId(id)) throw notARequest('id must be a string or a number');
  return { id, method, params: params ?? {} };
}

/** Errors of the protocol travel in a 200; refusals by the server keep their HTTP status. */
function codesOf({ kind, reason }: DomainError): [status: number, code: number] {
  const code = PROTOCOL_ERRORS.get(reason) ?? ENVELOPE_CODES.get(reason);
  if (code !== undefined) return [200, code];
  if (kind === 'invalid') return [200, -32602];
  if (kind === 'blocked') return [200, -32000];
  if (kind === 'too-large') return [413, -32600];
  return [HTTP_STATUS[kind], kind === 'internal' ? -32603 : -32000];
}

export function rpcError(error: DomainError, id: RpcId): { status: number; body: object } {
  const [status, code] = codesOf(error);
  return { status, body: { jsonrpc: '2.0', id, error: { code, message: error.message, data: errorDetails(error) } } };
}

export const jsonRpcErrors: ErrorFormat = {
  serves: (request) => /^\/(a|a2a|\.well-known)\//i.test(request.originalUrl),
  render(error, request: Request) {
    const { id, method } = isObject(request.body) ? request.body : {};
    const refusal = rpcError(error, isRpcId(id) ? id : null);
    // The SDKs of 0.3 would report only that a 200 is no stream, and lose the reason.
    const asEvent = refusal.status === 200 && (method === 'message/stream' || method === 'tasks/resubscribe');
    return { ...refusal, asEvent };
  },
};

export function jsonRpcWording(id: RpcId): Wording {
  return { result: (result) => ({ jsonrpc: '2.0', id, result }), failure: (error) => rpcError(error, id).body };
}
