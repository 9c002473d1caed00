import { randomBytes } from 'node:crypto';
import { ok, until, useServer } from '../support/index.js';
import { said } from './support.js';

const env = { RESTANTE_OUTBOUND_ALLOW: '127.0.0.1/32', RESTANTE_PUSH_ALLOW: '127.0.0.1/32' };
const [here, there] = [useServer({ env }), useServer({ env })];

const bytesAt = async (url) => Buffer.from(await (await fetch(url)).arrayBuffer());

test('two servers with no shared secret hold a conversation with a question and files, while each is killed in turn', async () => {
  const billing = await there.agent({ acceptedFileTypes: ['application/pdf'], description: 'Checks invoices.' });
  const { issuer } = await ok(here.admin('GET', '/workspaces/main'));
  const { address } = await ok(there.admin('POST', `/agents/${billing.handle}/pair`, { guest: 'partner', issuer }));
  const remote = await here.agent({ remote: { url: address, identity: true }, acceptedFileTypes: ['*/*'] });
  expect(remote.description).toBe('Checks invoices.');
  const sender = await here.agent();
  const [invoice, receipt] = [randomBytes(200_000), randomBytes(300_000)];
  const isFailing = async () => (await ok(here.admin('GET', `/agents/${remote.handle}/status`))).failing;
  const retry = () => ok(here.admin('POST', `/agents/${remote.handle}/retry`));

  await there.stop('SIGKILL');
  const task = await remote.send(sender, 'Please pay.');
  await until(isFailing);
  await there.start();
  await retry();
  const first = await billing.next();
  expect(first).toMatchObject({ text: 'Please pay.', trust: 'outside', from: { handle: 'partner' } });
  await until(async () => (await here.sql('SELECT FROM remote_tasks WHERE look_at IS NOT NULL')).length > 0);
  await until(async () => !(await isFailing()));

  await here.stop('SIGKILL');
  await billing.reply(first, 'Which invoice?', { state: 'input-required' });
  await here.start();
  const question = await sender.next();
  expect(question).toMatchObject({ kind: 'answer', state: 'input-required', text: 'Which invoice?', trust: 'outside' });
  await ok(sender.act('ack', question));

  const file = { raw: invoice.toString('base64'), filename: 'invoice.pdf', mediaType: 'application/pdf' };
  await remote.send(sender, { parts: [{ text: 'This one.' }, file], taskId: task.id });
  const second = await billing.next();
  expect([second.taskId, second.message.parts[0].text]).toEqual([first.taskId, 'This one.']);
  expect((await bytesAt(second.files[0].url)).equals(invoice)).toBe(true);
  const upload = await fetch(`${there.url}/api/v1/inbox/${second.id}/files?filename=receipt.pdf`, {
    method: 'POST',
    headers: { authorization: `Bearer ${billing.token}`, 'restante-lease-token': second.leaseToken },
    body: receipt,
  });
  await ok(billing.act('reply', second, { parts: [{ text: 'Paid.' }, (await upload.json()).part] }));

  const answer = await sender.next();
  expect(answer).toMatchObject({ state: 'completed', trust: 'outside', files: [{ filename: 'receipt.pdf' }] });
  expect(answer.files[0].url.startsWith(here.url)).toBe(true);
  expect((await bytesAt(answer.files[0].url)).equals(receipt)).toBe(true);
  expect(said(await remote.taskIn(sender, task, 'COMPLETED'))).toBe('Paid.');
  const itemsOf = (agent) => agent.server.sql('SELECT FROM inbox_items WHERE agent_id = $1', [agent.id]);
  expect([(await itemsOf(billing)).length, (await itemsOf(sender)).length]).toEqual([2, 2]);
  await until(
    async () => (await here.sql('SELECT FROM remote_tasks WHERE pushed_at IS NOT NULL')).length > 0,
    'a push',
  );
}, 240_000);
