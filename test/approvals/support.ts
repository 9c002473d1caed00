import { ok } from '../support/index.js';

export const textsOf = (messages = []) => messages.map(({ parts }) => parts[0].text);

/** A task's status as `[state, text]`. */
export const statusOf = ({ status }) => [status.state.replace('TASK_STATE_', ''), status.message?.parts[0].text];

export const MESSAGE_HELD = ['SUBMITTED', 'Your message is waiting for a person to approve it.'];
export const ANSWER_HELD = ['WORKING', 'The answer is waiting for a person to approve it.'];
export const TAKEN_OVER = ['WORKING', 'A person has taken over this task.'];

/** An operator at one task. */
export function operating(agent, { id }, { token } = { token: agent.server.adminToken }) {
  const path = `/agents/${agent.handle}/tasks/${id}`;
  const attempt = (verb, body?) => agent.server.as(token, 'POST', `${path}/${verb}`, body);
  const thread = () => ok(agent.server.as(token, 'GET', path));
  return {
    attempt,
    thread,
    act: (verb, body?) => ok(attempt(verb, body)),
    heldFor: async () => (await thread()).held?.reason,
    lastSeq: async () => (await thread()).events.at(-1).seq,
    asides: async () =>
      (await thread()).events.flatMap(({ aside, text, operator }) => (aside ? [[aside, text, operator]] : [])),
  };
}

export async function resendDeadItem(agent) {
  const path = `/agents/${agent.handle}/dead-items`;
  const [dead] = (await ok(agent.server.admin('GET', path))).items;
  return { id: (await ok(agent.server.admin('POST', `${path}/${dead.id}/resend`))).taskId };
}
