import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { Signals } from '#database';
import { flaggedAs, ServiceAway } from '#models';
import { OutboundClient } from '#outbound';
import type { Sender } from '#protocol';
import { AccessCache } from '../access/index.js';
import { DomainError, Log, SecretBox } from '../common/index.js';
import { openEndpoint } from '../models/index.js';
import { CredentialFinder } from './credential-finder.js';
import { type ChunkJoin, type Material, readingsOf } from './material.js';
import { type Direction, ModerationRepository } from './moderation.repository.js';
import { type Finding, RuleSet } from './rule-set.js';
import { RuleThreads } from './rule-threads.js';

const KEPT_LENGTH = 64_000;
const RETRY_SECONDS = 5;

/** A message, a reply or a chunk, as moderation reads it. */
export interface Utterance {
  material: Material;
  joins?: readonly ChunkJoin[];
  /** Whether more may follow, as after a chunk. */
  unfinished?: boolean;
}

/** One workspace's border, crossed in one direction. */
export interface BorderCrossing {
  workspaceId: string;
  direction: Direction;
  /** The workspace's own agent, unless a member wrote. */
  agentId: string | null;
  from: Sender;
  to: Sender;
  /** The API key, where one of the two is one. */
  keyId?: string | null;
}

export function blocked(direction: Direction): DomainError {
  return direction === 'input'
    ? new DomainError('blocked', 'INPUT_BLOCKED', 'Moderation blocked this message.')
    : new DomainError('blocked', 'OUTPUT_BLOCKED', 'Moderation blocked this from leaving its workspace.');
}

export function moderationUnavailable(): DomainError {
  const message = 'The moderation service is away, and nothing passes unchecked. Try again shortly.';
  return new DomainError('unavailable', 'MODERATION_UNAVAILABLE', message, { retryAfterSeconds: RETRY_SECONDS });
}

function searchedIn({ material, joins }: Utterance): string[] {
  return [...readingsOf(material, joins), ...material.opaque];
}

/** Decides what may cross a workspace's border, and keeps what may not for its operators. */
@Injectable()
export class Moderator {
  /** False for a workspace without rules, which is worth remembering too. */
  private readonly rules: AccessCache<RuleSet | false>;
  private readonly compiled = new LRUCache<string, RuleSet>({ max: 200 });

  constructor(
    signals: Signals,
    private readonly rows: ModerationRepository,
    private readonly credentials: CredentialFinder,
    private readonly outbound: OutboundClient,
    private readonly secrets: SecretBox,
    private readonly threads: RuleThreads,
    private readonly log: Log,
  ) {
    this.rules = new AccessCache(signals, (workspaceId) => this.load(workspaceId));
  }

  async hasRules(workspaceId: string): Promise<boolean> {
    return Boolean(await this.rules.get(workspaceId));
  }

  /** A quick look, which errs only toward yes. */
  mayHoldCredential(utterance: Utterance): boolean {
    const texts = searchedIn(utterance);
    return this.credentials.mayBeIn(texts) || this.endsInCredential(utterance, texts);
  }

  async holdsCredential(utterance: Utterance): Promise<boolean> {
    const texts = searchedIn(utterance);
    if (texts.some((text) => this.credentials.standsIn(text)) || this.endsInCredential(utterance, texts)) return true;
    return (await this.credentials.spelledIn(texts)).length > 0;
  }

  /** How much of a blocked value any of these plain texts ends in: from 0, for none, to 1. */
  async shareBegun(workspaceId: string, texts: string[]): Promise<number> {
    const rules = await this.rules.get(workspaceId);
    if (!rules) return 0;
    return rules.isQuickOn(texts)
      ? rules.matcher.shareBegun(texts)
      : this.threads.ask(workspaceId, { rules: rules.source, question: 'shareBegun', texts });
  }

  async asksService(workspaceId: string): Promise<boolean> {
    const rules = await this.rules.get(workspaceId);
    return rules ? rules.endpoint !== undefined : false;
  }

  /** Whether the utterance is blocked, in which case it has been recorded. Throws while it cannot be checked. */
  async blocks(crossing: BorderCrossing, utterance: Utterance): Promise<boolean> {
    const leaks = crossing.direction === 'output' && (await this.holdsCredential(utterance));
    const finding: Finding | undefined = leaks
      ? { rule: 'credential', matched: '' }
      : await this.find(crossing.workspaceId, utterance).catch((error: unknown) => {
          if (!(error instanceof ServiceAway)) throw error;
          // Without the service's own words, which may quote the text.
          this.log.info(error.summary, { workspaceId: crossing.workspaceId });
          throw moderationUnavailable();
        });
    if (finding) await this.rows.addBlocked({ ...crossing, ...finding, text: await this.textToKeep(utterance, leaks) });
    return finding !== undefined;
  }

  /** The first of the crossings that `blocks` it. */
  async blockedAt(crossings: BorderCrossing[], utterance: Utterance): Promise<BorderCrossing | undefined> {
    for (const crossing of crossings) if (await this.blocks(crossing, utterance)) return crossing;
    return undefined;
  }

  /** Tries a workspace's rules alone. Throws `ServiceAway`. */
  async find(workspaceId: string, { material, joins }: Utterance): Promise<Finding | undefined> {
    const rules = await this.rules.get(workspaceId);
    if (!rules) return undefined;
    const readings = readingsOf(material, joins);
    const finding = rules.isQuickOn(readings)
      ? rules.matcher.find(readings)
      : await this.threads.ask(workspaceId, { rules: rules.source, question: 'find', texts: readings });
    if (finding) return finding;
    const whole = readings.filter((reading) => !readings.some((other) => other !== reading && other.endsWith(reading)));
    if (!rules.endpoint || whole.length === 0) return undefined;
    const text = this.credentials.removeFrom(whole.join('\n\n'), await this.credentials.spelledIn(whole));
    const categories = await flaggedAs(this.outbound, openEndpoint(this.secrets, rules.endpoint), text);
    return categories && { rule: 'endpoint', matched: categories.slice(0, 20).join(', ') };
  }

  private endsInCredential({ unfinished = false }: Utterance, texts: string[]): boolean {
    return unfinished && texts.some((text) => this.credentials.begunAtEndOf(text));
  }

  private async textToKeep({ material: { content, labels } }: Utterance, leaks: boolean): Promise<string> {
    const { credentials } = this;
    const joined = content.join('');
    const text = [credentials.standsIn(joined) ? joined : content.join('\n'), ...labels].join('\n');
    const spelled = await credentials.spelledIn([text]);
    const inPieces = leaks && spelled.length === 0 && !credentials.standsIn(text);
    return (inPieces ? credentials.removePiecesFrom(text) : credentials.removeFrom(text, spelled)).slice(
      0,
      KEPT_LENGTH,
    );
  }

  private async load(workspaceId: string): Promise<RuleSet | false> {
    const stored = await this.rows.rulesOf(workspaceId);
    if (!stored) return false;
    const key = JSON.stringify(stored);
    const rules = this.compiled.get(key) ?? (await RuleSet.compile(stored));
    this.compiled.set(key, rules);
    return rules;
  }
}
