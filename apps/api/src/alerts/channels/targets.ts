import { invalidField } from '../../common/index.js';
import { isPlainAddress } from '../../config/index.js';
import { isHttpUrl } from '../../http/index.js';
import { newWebhookSecret } from '../../outbox/index.js';
import type { ChannelKind } from './channel.dto.js';

/** A shorter path would be given away by its end. */
const LONG_PATH = 24;

export interface Target {
  /** Where alerts go. */
  whole: string;
  shown: string;
  secret?: string;
}

/** No refusal quotes what was typed, since that can be a secret. */
export function readTarget(kind: ChannelKind, typed: string): Target {
  if (kind === 'email') {
    const address = typed.toLowerCase();
    if (!isPlainAddress(address)) throw invalidField('target', 'must be one email address');
    return { whole: address, shown: address };
  }
  if (!isHttpUrl(typed)) throw invalidField('target', 'must be an http or https URL, without a user name or password');
  const { href, origin, hostname, pathname } = new URL(typed);
  if (kind === 'slack') {
    return { whole: href, shown: `${origin}/…${pathname.length >= LONG_PATH ? pathname.slice(-4) : ''}`, secret: href };
  }
  if (hostname === 'hooks.slack.com') throw invalidField('target', 'is a Slack URL, so its kind must be slack');
  return { whole: href, shown: href, secret: newWebhookSecret() };
}
