import { Injectable } from '@nestjs/common';
import { BareText, replaceSpans } from '#protocol';
import { digest, withoutCredentials } from '../common/index.js';
import { Settings } from '../config/index.js';
import { ModerationRepository } from './moderation.repository.js';
import { plainText } from './text-rules.js';

// A token's 43 random characters are of mixed case, unlike a long snake_case name that holds "first_".
const TOKEN = /rst_(?=[\w-]{0,42}[A-Z])(?=[\w-]{0,42}[a-z])[\w-]{43}/;
const EVERY_TOKEN = new RegExp(`(?=(${TOKEN.source}))`, 'g');
const TOKEN_START = /(?<![A-Za-z])rst_(?=[\w-]*[A-Z])(?=[\w-]*[a-z])[\w-]{20,42}$/;
const END_LENGTH = 200;
const SHOWN_INSTEAD = '[token removed]';

/** Whatever cannot be part of a token: line wraps, also as JSON writes them, spaces, quotes and so on. */
const NOISE = /\\[nrt]|[^\w-]/g;
/** Less of the administrator's token than this could be in any text. */
const DISTINCT_LENGTH = 16;
/** Text with more look-alikes than this is taken to hold a token. */
const MOST_LOOKUPS = 20_000;

/**
 * Knows this server's tokens and keys by their shape, and the administrator's token, which may have any. Without its
 * spaces, much prose has that shape too, so what is found in that way counts only if it was really issued.
 */
@Injectable()
export class CredentialFinder {
  private readonly adminToken: string;
  private readonly bareAdminToken: string;

  constructor(
    settings: Settings,
    private readonly rows: ModerationRepository,
  ) {
    this.adminToken = settings.adminToken;
    this.bareAdminToken = plainText(this.adminToken).replace(NOISE, '');
  }

  /** Without asking the database. */
  mayBeIn(texts: string[]): boolean {
    return texts.some((text) => {
      const plain = plainText(text);
      return TOKEN.test(plain) || text.includes(this.adminToken) || this.lookAlikesIn(plain).length > 0;
    });
  }

  standsIn(text: string): boolean {
    return TOKEN.test(plainText(text)) || text.includes(this.adminToken);
  }

  /** The real tokens that are spelled in these texts, however they are broken up. */
  async spelledIn(texts: string[]): Promise<string[]> {
    const found = [...new Set(texts.flatMap((text) => this.lookAlikesIn(plainText(text))))];
    if (found.length === 0 || found.length > MOST_LOOKUPS) return found.slice(0, 1);
    const issued = await this.rows.issuedAmong(found.map(digest));
    return found.filter((each) => each === this.bareAdminToken || issued.has(digest(each)));
  }

  /** For text that will go on: a token stopped only at its last chunk would leave too little to guess. */
  begunAtEndOf(text: string): boolean {
    const { adminToken } = this;
    const plain = plainText(text.slice(-END_LENGTH - 2 * adminToken.length)).trimEnd();
    // A line break before the token stays, or the word before it would hide its start.
    const unwrapped = plain.replace(/[ \t]{0,8}[\r\n]\s{0,40}(?!\s|rst_)/g, '');
    const end = unwrapped.slice(-adminToken.length);
    const start = end.lastIndexOf(adminToken.slice(0, adminToken.length / 2));
    return TOKEN_START.test(unwrapped) || (start !== -1 && adminToken.startsWith(end.slice(start)));
  }

  /** Tokens are stored only as hashes, so not even a blocked message keeps one. `spelled` is from `spelledIn`. */
  removeFrom(text: string, spelled: string[]): string {
    const plain = plainText(text);
    const bare = new BareText(plain, NOISE);
    const spans = spelled.flatMap((token) => bare.spansOf(token));
    const rest =
      spans.length > 0 || (TOKEN.test(plain) && plain !== text) ? replaceSpans(plain, spans, SHOWN_INSTEAD) : text;
    return withoutCredentials(rest.replaceAll(this.adminToken, SHOWN_INSTEAD));
  }

  /** For text that holds only a piece of a token, which could be any long word. */
  removePiecesFrom(text: string): string {
    return plainText(text).replace(/[!-~]{8,}/g, SHOWN_INSTEAD);
  }

  private lookAlikesIn(plain: string): string[] {
    const bare = plain.replace(NOISE, '');
    const found = bare.includes('rst_') ? [...bare.matchAll(EVERY_TOKEN)].map((match) => match[1] ?? '') : [];
    const { bareAdminToken } = this;
    return bareAdminToken.length >= DISTINCT_LENGTH && bare.includes(bareAdminToken)
      ? [bareAdminToken, ...found]
      : found;
  }
}
