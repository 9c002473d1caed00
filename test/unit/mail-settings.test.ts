import { readSettings } from '../../dist/apps/api/src/config/index.js';
import { smtpFailure, smtpTransport } from '../../dist/apps/api/src/mail/index.js';
import { startMailServer } from '../alerts/mail-server.js';

const FROM = 'restante@example.com';
const read = (RESTANTE_SMTP_URL, RESTANTE_MAIL_FROM = FROM) =>
  readSettings({ RESTANTE_SMTP_URL, RESTANTE_MAIL_FROM }, 'all', () => 'k'.repeat(32)).mail;

test.each([
  ['smtp://relay.example', { host: 'relay.example', port: 587, tls: 'offered', checksCertificate: true }],
  [
    ' "SMTPS://a%40b:p%2Fw@Mail.Example/" ',
    { host: 'mail.example', port: 465, tls: 'implicit', login: { user: 'a@b', pass: 'p/w' } },
  ],
  [
    'smtp://ann@example.com:p@ss@mail.example:25',
    { port: 25, tls: 'required', login: { user: 'ann@example.com', pass: 'p@ss' } },
  ],
  ['smtp://a:b@mail.example?ignoreTLS=true', { tls: 'never' }],
  ['smtp://mail.example?tls.rejectUnauthorized=false&requiretls=TRUE', { tls: 'required', checksCertificate: false }],
  ['smtp://a:b@[::1]:1025', { host: '::1', tls: 'offered', checksCertificate: false }],
])('%s is read', (url, server) => {
  expect(read(url).server).toMatchObject(server);
});

test.each([
  [FROM, ''],
  [`"Acme, Inc." <${FROM}>`, 'Acme, Inc.'],
  [`"Acme <${FROM}>"`, 'Acme'],
])('mail can come from %s', (from, name) => {
  expect(read('smtp://relay.example', from).from).toEqual({ name, address: FROM });
});

test.each([
  ['smtp://a:hunter2@mail.example', '', /^RESTANTE_MAIL_FROM is required/],
  ['', FROM, /^RESTANTE_SMTP_URL is required/],
  ['mail.example:587', FROM, /^RESTANTE_SMTP_URL is wrong: it must look like smtp:/],
  ['smtp://a:hunter2#x@mail.example', FROM, /Percent-encode/],
  ['smtp://a:12/hunter2@mail.example', FROM, /Percent-encode/],
  ['smtp://a:12?hunter2@mail.example', FROM, /Percent-encode/],
  ['smtp://a:hunter2%@mail.example', FROM, /stray "%"/],
  ['smtp://hunter2@mail.example', FROM, /both a user name and a password/],
  ['smtp://mail.example?pass=hunter2', FROM, /takes only requireTLS/],
  ['smtp://mail.example', 'Restante', /^RESTANTE_MAIL_FROM is wrong/],
  ['smtp://mail.example', `A\r\nBcc: b <${FROM}>`, /^RESTANTE_MAIL_FROM is wrong/],
])('%j from %j is refused, without the password', (url, from, why) => {
  expect(() => read(url, from)).toThrow(why);
  expect(() => read(url, from)).not.toThrow(/hunter2/);
});

test.each([
  ['smtps://HOST', {}, 'Port 465 takes smtps://'],
  ['smtp://HOST?tls.rejectUnauthorized=true', {}, 'certificate is not trusted'],
  ['smtp://a:b@HOST?requireTLS=true', { disabledCommands: ['STARTTLS'] }, 'TLS with the mail server failed'],
  ['smtp://HOST', {}, 'wants a user name and a password'],
])('%s at a server with %j says why it fails', async (url, options, why) => {
  const smtp = await startMailServer(options);
  const transport = await smtpTransport(read(url.replace('HOST', `127.0.0.1:${smtp.port}`)).server);
  const failure = await transport.sendMail({ from: FROM, to: FROM, text: 'hello' }).catch(smtpFailure);
  await smtp.stop();
  expect(failure).toEqual({ problem: expect.stringContaining(why), isFinal: false });
});

test('no name server is asked where localhost is', async () => {
  const { options } = await smtpTransport(read('smtp://a:b@LocalHost').server);
  expect(options).toMatchObject({ host: '127.0.0.1', tls: { servername: 'localhost' } });
});
