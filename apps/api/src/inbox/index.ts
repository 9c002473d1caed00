export * from './accepting/accept.service.js';
export * from './accepting/caller-uploads.js';
export * from './accepting/decision.js';
export * from './accepting/incoming.js';
export * from './accepting/refusals.js';
export * from './accepting/send.service.js';
export * from './answer-files.js';
export * from './approving/approving.service.js';
export * from './approving/held.repository.js';
export {
  DISMISSED,
  FAILING_DAYS,
  type Failure,
  type FaultReport,
  type Progress,
} from './changing/transitions/index.js';
export * from './delivering/read-answers.js';
export * from './ending.service.js';
export * from './health/rests.js';
export * from './inbox-activity.js';
export * from './inbox-errors.js';
export { type AnswerBody, FileView, type ProgressBody, progressOf, replyOf } from './inbox.dto.js';
export * from './inbox.module.js';
export * from './leasing/answering.service.js';
export * from './leasing/lease.service.js';
export * from './prospects.js';
export * from './screening/input-screen.js';
export * from './stepping-in.service.js';
export * from './upkeep/erasing.repository.js';
export * from './upkeep/inbox-sweeps.js';
