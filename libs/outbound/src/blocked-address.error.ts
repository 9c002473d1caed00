import { narrowestCidr } from './addresses.js';

export class BlockedAddressError extends Error {
  override readonly name = 'BlockedAddressError';
  /** What to add to the allow list to reach this address. */
  readonly cidr: string;

  constructor(readonly address: string) {
    super(`${address} is not a public address`);
    this.cidr = narrowestCidr(address);
  }

  /** For operators. `setting` names the allow list that the call went by. */
  withAdvice(setting = 'RESTANTE_OUTBOUND_ALLOW'): string {
    return `${this.message}. To allow it, add ${this.cidr} to ${setting}.`;
  }
}

/** `fetch`, and the libraries on top of it, wrap a connection error in their own. */
export function findBlockedAddress(error: unknown): BlockedAddressError | undefined {
  const seen = new Set<unknown>();
  let current = error;
  while (typeof current === 'object' && current !== null && !seen.has(current)) {
    if (current instanceof BlockedAddressError) return current;
    seen.add(current);
    current = 'cause' in current ? current.cause : undefined;
  }
  return undefined;
}
