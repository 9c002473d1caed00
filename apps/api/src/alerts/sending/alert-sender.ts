import { Injectable } from '@nestjs/common';
import { OutboundClient } from '#outbound';
import { SecretBox } from '../../common/index.js';
import { Settings } from '../../config/index.js';
import { Mailer } from '../../mail/index.js';
import { type AttemptOutcome, postOnce, signedEvent } from '../../outbox/index.js';
import { type Channel, ChannelsRepository } from '../channels/channels.repository.js';
import { asEvent, asMail, asSlackMessage, type Dispatch } from './formats.js';

const allowSetting = 'RESTANTE_OUTBOUND_ALLOW';
/** No retry mends these. */
const SLACK_REFUSALS: Record<number, string | undefined> = {
  400: 'Slack did not take the message (400). Check that the URL is an incoming webhook.',
  403: 'Slack does not let this webhook post (403). Make a new one.',
  404: 'Slack does not know this webhook or its channel (404). Check the URL, or make a new one.',
  410: 'The Slack channel is archived, or the webhook is gone (410).',
};

@Injectable()
export class AlertSender {
  constructor(
    private readonly settings: Settings,
    private readonly channels: ChannelsRepository,
    private readonly mailer: Mailer,
    private readonly outbound: OutboundClient,
    private readonly secrets: SecretBox,
  ) {}

  /** One attempt, whose outcome the channel then shows. */
  async send(
    channel: Channel,
    alert: Omit<Dispatch, 'workspace' | 'consoleUrl'>,
    abort: AbortSignal,
  ): Promise<AttemptOutcome> {
    const { workspace } = channel;
    const dispatch = { ...alert, workspace, consoleUrl: `${this.settings.publicUrl}/console/w/${workspace}` };
    const outcome = await this.attempt(channel, dispatch, abort);
    if (outcome.result === 'succeeded') await this.channels.noteSuccess(channel.id);
    else if (!abort.aborted) await this.channels.noteFailure(channel.id, outcome.detail ?? '');
    return outcome;
  }

  private async attempt(
    { kind, target, sealedSecret }: Channel,
    alert: Dispatch,
    abort: AbortSignal,
  ): Promise<AttemptOutcome> {
    if (sealedSecret === null) return this.mailer.send(asMail(alert, target), abort);
    const secret = this.secrets.open(sealedSecret);
    if (kind === 'webhook') {
      return postOnce(
        this.outbound,
        { url: target, allowSetting, ...signedEvent(secret, alert.id, asEvent(alert)) },
        abort,
      );
    }
    const message = { headers: { 'content-type': 'application/json' }, body: JSON.stringify(asSlackMessage(alert)) };
    const outcome = await postOnce(this.outbound, { url: secret, allowSetting, ...message }, abort);
    const refusal = SLACK_REFUSALS[outcome.httpStatus ?? 0];
    return refusal === undefined ? outcome : { ...outcome, result: 'failed', detail: refusal };
  }
}
