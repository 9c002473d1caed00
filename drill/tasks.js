export const isFinished = ({ status }) => /_(COMPLETED|FAILED|CANCELED|REJECTED)$/.test(status.state);
export const asksBack = ({ status }) => status.state === 'TASK_STATE_INPUT_REQUIRED';
export const textOf = (message) => message?.parts[0].text;

/** Counts what is unfinished in a database. Wake-ups are left out: one that is no longer needed may wait for its retry. */
export const OPEN_WORK = `((SELECT count(*) FROM tasks WHERE state ~ 'SUBMITTED|WORKING|INPUT')
  + (SELECT count(*) FROM inbox_items WHERE state NOT IN ('done', 'dead'))
  + (SELECT count(*) FROM deliveries WHERE status = 'pending' AND kind <> 'webhook'))::integer`;
