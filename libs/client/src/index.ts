export { answerText, artifactText, frameOutsideText, isFinished, isSettled, partsText } from '#protocol';
export type {
  Artifact,
  ArtifactInput,
  ConversationTurn,
  Fault,
  InboxItem,
  LeasedItem,
  Message,
  Part,
  PersonsDecision,
  ReplyState,
  Sender,
  Task,
  TaskState,
} from '#protocol';
export type { paths as ApiPaths } from './api-schema.js';
export { errorMessage, hasCode, isTemporary, RestanteError } from './errors.js';
export type { OutgoingFile } from './files/outgoing.js';
export type { ReceivedFile } from './files/received.js';
export type { InboxApi } from './inbox.js';
export { AgentFault } from './listener/fault.js';
export * from './listener/types.js';
export type { ManagementApi } from './management.js';
export * from './management-types.js';
export { RecordStore } from './record-store.js';
export * from './restante.js';
export { pause, pollDelay, retrying } from './retry.js';
export type { TasksApi } from './tasks.js';
export { promptFor, promptWithHistory } from './text.js';
export { parseHttpUrl } from './transport.js';
