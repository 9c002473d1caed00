const KiB = 1024;
const MiB = 1024 * KiB;

export const LIMITS = {
  requestBytes: MiB,
  /** The files inside one request, as `raw` parts. */
  inlineFileBytes: 25 * MiB,
  fileBytes: 100 * MiB,
  nesting: 64,
  parts: 100,
  messageCharacters: 32_000,
  otherFieldBytes: 128 * KiB,
  idCharacters: 256,
  conversationTurns: 20,
  conversationCharacters: 32_000,
  taskMessages: 1000,
  taskBytes: 8 * MiB,
  waitingOutsideItems: 10_000,
  /** Where `totalSize` stops, so that `ListTasks` costs the same however many tasks its caller has. */
  countedTasks: 10_000,
  pushConfigs: 10,
  faultDetailCharacters: 1000,
  retryAfterSeconds: 3600,
  leaseBatch: 100,
  pollSeconds: 50,
  leaseSeconds: 86_400,
  answerWaitSeconds: 120,
  mcpWaitSeconds: 3600,
} as const;
