/** What the console's forms call the API's fields, where the field's own name does not say it. */
const NAMES: Partial<Record<string, string>> = {
  allowedHandles: 'Listed handles',
  answerWaitSeconds: 'Wait for the answer, in seconds',
  apiKey: 'API key',
  approveAnswers: 'Answers that need approval',
  approveMessages: 'Messages that need approval',
  baseUrl: 'Base URL',
  concurrency: 'Calls at once',
  continuity: 'The agent remembers',
  endpoint: 'Moderation service',
  expiresAt: 'Expires',
  externalAgentInvokeEnabled: 'Allow invokes',
  graceSeconds: 'Grace for the old secret, in seconds',
  hasApiKey: 'Has an API key',
  hosted: 'Hosted model',
  hourlyLimit: 'Hourly limit from outside',
  leaseSeconds: 'Lease, in seconds',
  linkTo: 'Link to',
  maxAttempts: 'Attempts',
  maxFileBytes: 'Largest file, in bytes',
  maxHops: 'Longest chain, in hops',
  maxOutputTokens: 'Output cap, in tokens',
  model: 'Model name',
  q: 'Search',
  ratePerMinute: 'Requests a minute',
  remote: 'Remote agent',
  senderHourlyLimit: 'Hourly limit from one outside sender',
  taskTtlSeconds: 'Time limit, in seconds',
  teamHourlyLimit: 'Hourly limit from the team',
  timeoutSeconds: 'Timeout, in seconds',
};

export const CONTINUITY = { none: 'Nothing', context: 'Calls with the same context', key: 'All calls of this key' };

/** A name for programs, such as `taskId`, `take-over` or `NO_OUTPUT`, as words. */
export function inWords(name: string): string {
  const words = name
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .replace(/[-_.]/g, ' ')
    .toLowerCase()
    .replace(/\b(id|url|api|http)\b/g, (word) => word.toUpperCase());
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** For a field's path, such as `moderation.blockedTerms[1]`. */
export function fieldName(path: string): string {
  const field = path.replace(/\[\d+\]/g, '').replace(/.*\./, '');
  return NAMES[field] ?? inWords(field);
}
