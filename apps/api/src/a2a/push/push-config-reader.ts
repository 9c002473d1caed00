import { randomUUID } from 'node:crypto';
import { isIP } from 'node:net';
import { Injectable } from '@nestjs/common';
import { isAllowedAddress } from '#outbound';
import type { Caller } from '../../access/index.js';
import { digest, SecretBox } from '../../common/index.js';
import { Settings } from '../../config/index.js';
import { isHttpUrl } from '../../http/index.js';
import { pushNotSupported, type StoredPushConfig } from '../../push/index.js';
import type { WireObject } from '../../tasks/index.js';
import type { AddressCall } from '../address-call.js';

/** The specification names no header for a config's `token`. The official servers use this one. */
const TOKEN_HEADER = 'x-a2a-notification-token';
const SCHEME = /^[\w!#$%&'*+.^`|~-]{1,64}$/;
const HEADER_VALUE = /^[ -~]{0,8192}$/;

/** The caller, if it may use push at this agent. */
export function pushingCaller({ agent, caller }: AddressCall): Caller {
  if (!agent.pushNotifications) throw pushNotSupported('This agent sends no push notifications.');
  if (!caller) throw pushNotSupported('Push notifications are for callers with a token.');
  return caller;
}

function headerValue(wire: WireObject, name: string): string | undefined {
  const value = wire.string(name)?.trim() ?? '';
  if (!HEADER_VALUE.test(value)) throw wire.refuse(name, 'must be printable ASCII of at most 8192 characters');
  return value === '' ? undefined : value;
}

function readAuthentication(wire: WireObject): { scheme: string; header: string } {
  const scheme = wire.string('scheme')?.trim() ?? wire.missing('scheme');
  if (!SCHEME.test(scheme)) throw wire.refuse('scheme', 'must be one word, such as Bearer');
  const credentials = headerValue(wire, 'credentials');
  return { scheme, header: credentials === undefined ? scheme : `${scheme} ${credentials}` };
}

/** Reads a push config from a request, and encrypts its credentials. */
@Injectable()
export class PushConfigReader {
  constructor(
    private readonly settings: Settings,
    private readonly secrets: SecretBox,
  ) {}

  read(call: AddressCall, wire: WireObject, newId: (url: string) => string = () => randomUUID()): StoredPushConfig {
    const caller = pushingCaller(call);
    const url = this.readUrl(wire);
    const given = wire.child('authentication');
    const authentication = given && readAuthentication(given);
    const headers = { authorization: authentication?.header, [TOKEN_HEADER]: headerValue(wire, 'token') };
    return {
      id: wire.id('id') ?? newId(url),
      token_id: caller.credentialId,
      a2a_version: call.version,
      url,
      scheme: authentication?.scheme ?? null,
      sealed_headers: this.secrets.seal(JSON.stringify(headers)),
    };
  }

  /** Clients attach the same config to every message of a task, so one without an ID is known by its URL. */
  readAttached(call: AddressCall, wire: WireObject): StoredPushConfig {
    return this.read(call, wire, (url) => digest(url).slice(0, 32));
  }

  /** The guard has the last word when it connects. A caller cannot see that, so it is told now what is known now. */
  private readUrl(wire: WireObject): string {
    const url = wire.string('url')?.trim() ?? wire.missing('url');
    if (!isHttpUrl(url)) {
      throw wire.refuse(
        'url',
        'must be an http or https URL of at most 2000 characters, without a user name or password',
      );
    }
    const host = new URL(url).hostname.replace(/^\[(.*)\]$/, '$1');
    const addresses = host === 'localhost' ? ['127.0.0.1', '::1'] : [host];
    if (addresses.every((address) => isIP(address) !== 0 && !isAllowedAddress(address, this.settings.pushAllow))) {
      throw wire.refuse('url', "is not a public address. The server's operator can allow it in RESTANTE_PUSH_ALLOW");
    }
    return url;
  }
}
