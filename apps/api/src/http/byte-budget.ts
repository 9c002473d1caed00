/** Memory that is held on behalf of one connection. */
export interface Holder {
  evict(): void;
  /** Set once its memory no longer waits on a peer, so that closing the connection would not free it. */
  stays?: boolean;
}

/** Bounds what slow peers can make the process hold. The oldest make way, so they cannot keep quick ones out. */
export class ByteBudget {
  private readonly holders = new Map<Holder, number>();
  private held = 0;

  constructor(private readonly limit: number) {}

  hold(holder: Holder, bytes: number): void {
    this.holders.set(holder, (this.holders.get(holder) ?? 0) + bytes);
    this.held += bytes;
    for (const oldest of this.holders.keys()) {
      if (this.held <= this.limit) return;
      if (oldest.stays) continue;
      this.release(oldest);
      oldest.evict();
    }
  }

  release(holder: Holder): void {
    this.held -= this.holders.get(holder) ?? 0;
    this.holders.delete(holder);
  }
}
