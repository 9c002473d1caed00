import type { Settings } from '../config/index.js';
import { smtpFailure, smtpTransport } from '../mail/index.js';
import { fine, type Observation, problem } from './finding.js';

/** Connects and signs in, and sends nothing. */
export async function checkMail({ mail }: Settings): Promise<Observation> {
  if (!mail) return fine('It is off. RESTANTE_SMTP_URL and RESTANTE_MAIL_FROM switch it on.');
  const { host, port, login } = mail.server;
  try {
    await (await smtpTransport(mail.server)).verify();
    return fine(`The mail server ${host}, port ${port}, answers${login ? ' and does not refuse the password' : ''}.`);
  } catch (error) {
    return problem(smtpFailure(error).problem, `Check RESTANTE_SMTP_URL, which names ${host}, port ${port}.`);
  }
}
