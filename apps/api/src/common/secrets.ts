import { createCipheriv, createDecipheriv, createHmac, hash, hkdfSync, randomBytes } from 'node:crypto';
import { unquoted } from '#protocol';

const IV_BYTES = 12;
const TAG_BYTES = 16;

export const CREDENTIAL_PATTERN = /rst_[\w-]{43}/;

/** A new token, key or link secret: 256 random bits. */
export function newCredential(): string {
  return `rst_${randomBytes(32).toString('base64url')}`;
}

export function withoutCredentials(text: string): string {
  return text.replace(/rst_[\w-]{20,}/g, '[token removed]');
}

/** How a credential is stored. It is random, so a fast hash is enough. */
export function digest(text: string): string {
  return hash('sha256', text, 'hex');
}

/** Encrypts the credentials that the server must be able to read back. */
export class SecretBox {
  private readonly key: Buffer;
  private readonly signingKey: Buffer;
  /** Identifies the key without revealing it. */
  readonly fingerprint: string;

  /**
   * Quotes are no part of a key. Version 0.1.0 kept them, so stored data may be tied to a quoted spelling: this is the
   * box of the spelling that has `fingerprint`, or else of the bare key.
   */
  static matching(writtenKey: string, fingerprint: string | undefined): SecretBox {
    const bare = unquoted(writtenKey);
    const quoted = [writtenKey, `"${bare}"`, `'${bare}'`].map((spelling) => new SecretBox(spelling));
    return quoted.find((box) => box.fingerprint === fingerprint) ?? new SecretBox(bare);
  }

  private constructor(secretKey: string) {
    const derive = (use: string) => Buffer.from(hkdfSync('sha256', secretKey, 'restante', use, 32));
    this.key = derive('stored credentials');
    this.signingKey = derive('signatures');
    this.fingerprint = derive('fingerprint').toString('hex');
  }

  /** Proves that this server said `text`. */
  sign(text: string): string {
    return createHmac('sha256', this.signingKey).update(text).digest('hex');
  }

  seal(plain: string): string {
    const iv = randomBytes(IV_BYTES);
    const cipher = createCipheriv('aes-256-gcm', this.key, iv);
    return Buffer.concat([iv, cipher.update(plain, 'utf8'), cipher.final(), cipher.getAuthTag()]).toString('base64');
  }

  open(sealed: string): string {
    const bytes = Buffer.from(sealed, 'base64');
    const decipher = createDecipheriv('aes-256-gcm', this.key, bytes.subarray(0, IV_BYTES));
    decipher.setAuthTag(bytes.subarray(-TAG_BYTES));
    return Buffer.concat([decipher.update(bytes.subarray(IV_BYTES, -TAG_BYTES)), decipher.final()]).toString('utf8');
  }
}
