import type { Settings } from '../config/index.js';

/** By its ID, since a slug passes to another workspace after a deletion, and partners' trust must not. */
export function issuerOf({ publicUrl }: Settings, workspaceId: string): string {
  return `${publicUrl}/issuers/${workspaceId}`;
}
