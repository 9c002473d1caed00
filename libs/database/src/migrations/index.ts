import { consoleTables } from './0.1.0/console/index.js';
import { core } from './0.1.0/core/index.js';
import { invoke } from './0.1.0/invoke/index.js';
import { mcp } from './0.1.0/mcp/index.js';
import { push } from './0.1.0/push/index.js';
import { accounts } from './accounts.js';
import { addressProofs } from './address-proofs.js';
import { alerts } from './alerts.js';
import { approvals } from './approvals.js';
import { border } from './border.js';
import { callers } from './callers.js';
import { credentials } from './credentials.js';
import { desk } from './desk.js';
import { directoryIndexes } from './directory-indexes.js';
import { directory } from './directory.js';
import { faults } from './faults.js';
import { files } from './files.js';
import { guestIdentities } from './guest-identities.js';
import { lastingCounts } from './lasting-counts.js';
import { lookBands } from './look-bands.js';
import { remoteAgents } from './remote-agents.js';
import { routinesAsSource } from './routines-as-source.js';
import { search } from './search.js';
import { signingKeys } from './signing-keys.js';
import { thinkingAloud } from './thinking-aloud.js';
import { traces } from './traces.js';

/** Tables and indexes. A released migration never changes: add a new one. */
export const MIGRATIONS = [
  core,
  invoke,
  push,
  mcp,
  consoleTables,
  routinesAsSource,
  callers,
  faults,
  credentials,
  border,
  lastingCounts,
  thinkingAloud,
  approvals,
  desk,
  search,
  alerts,
  files,
  signingKeys,
  guestIdentities,
  directory,
  remoteAgents,
  lookBands,
  directoryIndexes,
  accounts,
  traces,
  addressProofs,
];
