import type { Job, Reply } from '#client';
import { isId, type ArtifactInput } from '#protocol';

/**
 * What a failed attempt has streamed stays in the task until an artifact with the same ID replaces it. Most servers draw
 * new IDs each time, so this lends the old ones to the new artifacts. Half an answer must not stand beside the whole one.
 */
export class Leftovers {
  /** The ID that the caller sees, by the downstream one. */
  private readonly shownAs = new Map<string, string>();
  private unclaimed = new Set<string>();
  inherited: string[] = [];

  constructor(private readonly job: Pick<Job, 'progress'>) {}

  /** `inUse` are the `ids` of an attempt whose downstream task goes on. */
  inherit(ids: string[] = [], inUse: [string, string][] = []): void {
    this.inherited = ids;
    this.unclaimed = new Set(ids);
    for (const [theirs, shown] of inUse) {
      this.shownAs.set(theirs, shown);
      this.unclaimed.delete(shown);
    }
  }

  get ids(): [theirs: string, shown: string][] {
    return [...this.shownAs];
  }

  /** What the next attempt inherits, should this one fail. */
  get left(): string[] {
    return [...new Set([...this.inherited, ...this.shownAs.values()])];
  }

  readonly progress: Job['progress'] = (update) =>
    this.job.progress(
      typeof update === 'object' && update.artifact ? { ...update, artifact: this.shown(update.artifact) } : update,
    );

  /** The reply as the caller gets it. An artifact cannot be removed, so those that it does not replace are emptied. */
  async replacedBy(reply: Reply | undefined): Promise<Reply | undefined> {
    const artifacts = reply?.artifacts?.map((artifact) => this.shown(artifact));
    for (const artifactId of this.unclaimed)
      await this.job.progress({ artifact: { artifactId, parts: [{ text: '' }] }, lastChunk: true });
    return artifacts ? { ...reply, artifacts } : reply;
  }

  private shown(artifact: ArtifactInput): ArtifactInput {
    const { artifactId: theirs } = artifact;
    if (theirs === undefined) return artifact;
    const artifactId = this.shownAs.get(theirs) ?? this.claim(theirs);
    this.shownAs.set(theirs, artifactId);
    return { ...artifact, artifactId };
  }

  private claim(theirs: string): string {
    // An ID that is a name means something, and is kept.
    const keepsOwn = this.unclaimed.has(theirs) || !isId(theirs);
    const claimed = keepsOwn ? theirs : ([...this.unclaimed].find(isId) ?? theirs);
    this.unclaimed.delete(claimed);
    return claimed;
  }
}
