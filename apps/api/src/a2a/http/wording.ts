import type { DomainError } from '../../common/index.js';

/** How one binding words its answers to one request. */
export interface Wording {
  /** Of a single answer. */
  contentType?: string;
  /** The JSON of an operation's result, or of one event of its stream. */
  result: (content: unknown) => unknown;
  /** The JSON of the error that ends a stream. */
  failure(error: DomainError): object;
}
