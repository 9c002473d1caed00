const WITHOUT_REDIS = 'or unset REDIS_URL to keep jobs in the database.';

/** By the start of Redis's reply, or by what a script quotes of one. */
const REDIS_REFUSALS: [RegExp, string][] = [
  [
    /^(CROSSSLOT|MOVED|CLUSTERDOWN)\b|in cluster mode/,
    `Jobs cannot be kept in a Redis Cluster. Use a single Redis, ${WITHOUT_REDIS}`,
  ],
  [/^(NOAUTH|WRONGPASS)\b/, 'Correct the user and the password in REDIS_URL.'],
  [
    /^NOPERM\b|user executing the script|ACL failure|unknown (Redis )?command/i,
    `Give the user "~bull:* +@all -@dangerous", ${WITHOUT_REDIS}`,
  ],
  [/DB index is out of range/, 'Correct the database number in REDIS_URL.'],
];

const INSUFFICIENT_PRIVILEGE = '42501';

/** What to do about a failure of the job queue that waiting will not cure. Undefined for any other. */
export function fixForJobRefusal(error: unknown): string | undefined {
  const { message, code } = error as NodeJS.ErrnoException;
  if (code === INSUFFICIENT_PRIVILEGE) return 'Make the user the owner of the database, and of its schema "bullmq".';
  return REDIS_REFUSALS.find(([reply]) => reply.test(message))?.[1];
}
