import type { SmtpServer } from '../config/index.js';
import { ATTEMPT_SECONDS } from '../outbox/index.js';

/** Nodemailer loads here, so that a server without mail starts no slower for it. Each mail has its own connection. */
export async function smtpTransport({ host, port, tls, checksCertificate, login }: SmtpServer) {
  const { createTransport } = await import('nodemailer');
  const timeout = ATTEMPT_SECONDS * 1000;
  return createTransport({
    // Nodemailer would ask DNS before the hosts file, and the answer would decide who gets a password in the clear.
    host: host === 'localhost' ? '127.0.0.1' : host,
    port,
    auth: login,
    secure: tls === 'implicit',
    requireTLS: tls === 'required',
    ignoreTLS: tls === 'never',
    tls: { rejectUnauthorized: checksCertificate, ...(host === 'localhost' && { servername: host }) },
    dnsTimeout: timeout,
    connectionTimeout: timeout,
    greetingTimeout: timeout,
    socketTimeout: timeout,
  });
}

export interface SmtpFailure {
  problem: string;
  /** The server has refused this mail for good. A wrong setting is not final, since it can be mended. */
  isFinal: boolean;
}

type SmtpError = Partial<Record<'code' | 'message' | 'command' | 'response', string> & { responseCode: number }>;

/** The server's own words are passed on only for an address: elsewhere they can echo the password or the mail. */
export function smtpFailure(error: unknown): SmtpFailure {
  const { code, message = '', command, response, responseCode = 0 } = error as SmtpError;
  const status = responseCode ? ` (${responseCode})` : '';
  const passing = (problem: string) => ({ problem, isFinal: false });
  if (responseCode === 530) return passing('The mail server wants a user name and a password, or TLS (530).');
  if (code === 'EAUTH') return passing(`The mail server refused the user name or the password${status}.`);
  if (code === 'EENVELOPE' && response) {
    const isSender = command === 'MAIL FROM';
    const words = response.replace(/[\s\p{Cc}]+/gu, ' ').slice(0, 200);
    const problem = `The mail server refused ${isSender ? 'RESTANTE_MAIL_FROM' : 'the recipient'}: ${words}`;
    return { problem, isFinal: !isSender && responseCode >= 500 };
  }
  if (code === 'EMESSAGE')
    return { problem: `The mail server refused the mail${status}.`, isFinal: responseCode >= 500 };
  if (code === 'ETIMEDOUT' || code === 'EABORT') return passing('The mail server did not answer in time.');
  if (code === 'EDNS') return passing("The mail server's name is not known.");
  if (/certificate/i.test(message) && !response) return passing("The mail server's certificate is not trusted.");
  if (code === 'ETLS' || /\bSSL\b/.test(message)) {
    return passing('TLS with the mail server failed. Port 465 takes smtps://, and 587 takes smtp://.');
  }
  if (responseCode || code === 'EPROTOCOL') return passing(`The mail server turned the connection down${status}.`);
  const cause = /\bE[A-Z]{4,}\b/.exec(message)?.[0];
  return passing(`The mail server could not be reached${cause ? ` (${cause})` : ''}.`);
}
