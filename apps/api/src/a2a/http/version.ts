import type { Request } from 'express';
import { A2A_VERSION, type A2aVersion } from '#protocol';
import { DomainError } from '../../common/index.js';
import { isOperation } from '../operations.js';

/** The major and minor number that the request names, in its header or its query. Empty if it names none. */
export function namedVersion(request: Request): string {
  const given =
    request.headers['a2a-version'] ??
    Object.entries(request.query).find(([name]) => /^a2a-version$/i.test(name))?.[1] ??
    '';
  return typeof given === 'string' ? given.trim().replace(/^(\d+\.\d+)\.\d+$/, '$1') : 'several';
}

function notSupported(problem: string): DomainError {
  return new DomainError(
    'invalid',
    'VERSION_NOT_SUPPORTED',
    `${problem} Send the header "A2A-Version: ${A2A_VERSION}".`,
  );
}

/** For HTTP+JSON. */
export function assertCurrentVersion(request: Request): void {
  if (namedVersion(request) !== A2A_VERSION) throw notSupported(`These routes speak A2A ${A2A_VERSION} only.`);
}

/** A request that names no version is 0.3, as the specification says. */
export function rpcVersion(request: Request, method: string): A2aVersion {
  const named = namedVersion(request);
  if (named === A2A_VERSION) return named;
  if (named !== '' && named !== '0.3') throw notSupported(`This server speaks A2A ${A2A_VERSION} and 0.3.`);
  if (isOperation(method)) throw notSupported(`${method} is a method of A2A ${A2A_VERSION}.`);
  return '0.3';
}
