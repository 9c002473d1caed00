import { Injectable } from '@nestjs/common';
import { DomainError, withinDeadline } from '../common/index.js';
import { isPlainAddress, Settings } from '../config/index.js';
import { ATTEMPT_SECONDS, type AttemptOutcome } from '../outbox/index.js';
import { smtpFailure, smtpTransport } from './smtp.js';

const MAIL_IS_OFF = 'This server sends no mail. Its administrator sets RESTANTE_SMTP_URL and RESTANTE_MAIL_FROM.';

/** Plain text only, so nothing in it can be markup. */
export interface Mail {
  to: string;
  subject: string;
  text: string;
  /** The same for each attempt at one mail, so that a mailbox can drop a repeat. */
  id?: string;
}

@Injectable()
export class Mailer {
  constructor(private readonly settings: Settings) {}

  get isOn(): boolean {
    return this.settings.mail !== undefined;
  }

  assertOn(): void {
    if (!this.isOn) throw new DomainError('conflict', 'MAIL_OFF', MAIL_IS_OFF);
  }

  /** One attempt. */
  async send({ to, subject, text, id }: Mail, stopping: AbortSignal): Promise<AttemptOutcome> {
    if (!this.settings.mail) return { result: 'retry', detail: MAIL_IS_OFF };
    if (!isPlainAddress(to)) return { result: 'failed', detail: 'An address with quotes in it gets no mail.' };
    const { server, from } = this.settings.mail;
    const transport = await smtpTransport(server);
    const mail = {
      from,
      to: { name: '', address: to },
      subject,
      text,
      messageId: id && `<${id}@${from.address.slice(from.address.lastIndexOf('@') + 1)}>`,
      // Keeps out-of-office replies away (RFC 3834).
      headers: { 'Auto-Submitted': 'auto-generated' },
    };
    try {
      await withinDeadline(ATTEMPT_SECONDS * 1000, stopping, (signal) => transport.sendMail({ ...mail, signal }));
      return { result: 'succeeded' };
    } catch (error) {
      const { problem, isFinal } = smtpFailure(error);
      return { result: isFinal ? 'failed' : 'retry', detail: problem };
    }
  }
}
