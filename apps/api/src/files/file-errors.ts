import { LIMITS, sizeInWords } from '#protocol';
import { DomainError } from '../common/index.js';

const RETRY = { retryAfterSeconds: 600 };

export function fileTooLarge(most: number): DomainError {
  return new DomainError('too-large', 'FILE_TOO_LARGE', `This agent's limit for one file is ${sizeInWords(most)}.`);
}

export function tooMuchInline(): DomainError {
  const message =
    `A request holds up to ${sizeInWords(LIMITS.inlineFileBytes)} of files, and 1 MiB of all else. ` +
    "Upload larger files first, to the agent's address followed by /files.";
  return new DomainError('too-large', 'REQUEST_TOO_LARGE', message);
}

/** It gives no figures, since strangers read it. */
export function quotaExceeded(isAnonymousShare: boolean): DomainError {
  const message = isAnonymousShare
    ? "The room for anonymous callers' files is used up. A caller with a token has more."
    : "The workspace's file quota has no room for this. Its administrator can raise fileQuotaBytes.";
  return new DomainError('rate-limited', 'FILE_QUOTA_EXCEEDED', message, RETRY);
}

export function tooManyUploads(): DomainError {
  const message = 'Too many uploads wait to be used. Put them in a message, or wait until they are erased.';
  return new DomainError('rate-limited', 'TOO_MANY_UPLOADS', message, RETRY);
}

export function uploadCutOff(): DomainError {
  return new DomainError('invalid', 'UPLOAD_CUT_OFF', 'The upload did not arrive whole, and nothing of it is kept.');
}

/** The same for a file that is somebody else's. */
export function fileNotFound(): DomainError {
  const message =
    'A part names a file that is not yours, or is gone. An upload is for its sender and one agent, and lasts a day.';
  return new DomainError('invalid', 'FILE_NOT_FOUND', message);
}
