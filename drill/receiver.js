import { startReceiver } from '../test/support/receiver.js';
import { stateFrom03 } from './versions.js';

/** Takes callers' pushes, and is the webhook of an agent that leases only when it is woken. That one's `inbox` is set later. */
export async function startDrillReceiver(line) {
  const receiver = await startReceiver((request, response) => {
    receiver.requests.length = 0;
    if (Date.now() < receiver.hangsUntil) return;
    response.end();
    if (request.path === '/wake') return void receiver.inbox.empty().catch(line.unlessClosing);
    const { statusUpdate: update, kind, id, status } = JSON.parse(request.text);
    if (update) line.note({ event: 'pushed', taskId: update.taskId, state: update.status.state });
    if (kind === 'task') line.note({ event: 'pushed', taskId: id, state: stateFrom03(status.state) });
  });
  return Object.assign(receiver, { hangsUntil: 0 });
}
