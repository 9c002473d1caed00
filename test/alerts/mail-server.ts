import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { SMTPServer } from 'smtp-server';
import { until } from '../support/until.js';

export const MAIL_PASSWORD = 'p@ss/word #1';

function parsed(raw) {
  const [head, ...rest] = raw.split('\r\n\r\n');
  const lines = head.replace(/\r\n[ \t]+/g, ' ').split('\r\n');
  const headers = Object.fromEntries(
    lines.map((line) => /^(.*?): (.*)$/.exec(line)).map(([, name, value]) => [name.toLowerCase(), value]),
  );
  let body = rest.join('\r\n\r\n');
  if (headers['content-transfer-encoding'] === 'quoted-printable')
    body = decodeURIComponent(body.replaceAll('=\r\n', '').replaceAll('%', '%25').replaceAll('=', '%'));
  return { headers, text: body.replaceAll('\r\n', '\n'), links: body.match(/http\S+/g) };
}

/** A real SMTP server on loopback, which wants STARTTLS and `password`, and knows no address at `nowhere.example`. */
export async function startMailServer(options = {}) {
  let server;
  const mailServer = {
    port: 0,
    password: MAIL_PASSWORD,
    mails: [],
    to: (address) => mailServer.mails.filter(({ to }) => to.includes(address)),
    /** Waits for the nth mail to an address, counted from 1. */
    mail: (address, nth = 1) => until(() => mailServer.to(address)[nth - 1], `mail ${nth} to ${address}`),
    get env() {
      return {
        RESTANTE_SMTP_URL: `smtp://sender:${encodeURIComponent(MAIL_PASSWORD)}@127.0.0.1:${mailServer.port}`,
        RESTANTE_MAIL_FROM: 'Restante <restante@example.com>',
      };
    },
    async start() {
      server = new SMTPServer({
        logger: false,
        disableReverseLookup: true,
        closeTimeout: 100,
        onAuth: ({ username, password }, _session, done) =>
          password === mailServer.password ? done(null, { user: username }) : done(new Error(`Not ${password}`)),
        onRcptTo: ({ address }, _session, done) =>
          done(address.endsWith('@nowhere.example') ? new Error('No such mailbox') : undefined),
        async onData(stream, { envelope, secure }, done) {
          mailServer.mails.push({
            ...parsed(await text(stream)),
            to: envelope.rcptTo.map(({ address }) => address),
            secure,
          });
          done();
        },
        ...options,
      }).on('error', () => undefined);
      await once(server.listen(mailServer.port, '127.0.0.1'), 'listening');
      mailServer.port = server.server.address().port;
      return mailServer;
    },
    stop: () => new Promise((resolve) => server.close(resolve)),
  };
  return mailServer.start();
}
