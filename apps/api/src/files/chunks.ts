export const CHUNK_BYTES = 256 * 1024;

export type Bytes = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

/** Full chunks, and then the rest. Each is the same memory, so it holds only until the next is asked for. */
export async function* inChunks(content: Bytes): AsyncGenerator<Buffer> {
  const chunk = Buffer.allocUnsafeSlow(CHUNK_BYTES);
  let filled = 0;
  for await (const piece of content) {
    for (let taken = 0; taken < piece.length;) {
      const fitting = piece.subarray(taken, taken + CHUNK_BYTES - filled);
      chunk.set(fitting, filled);
      taken += fitting.length;
      filled = (filled + fitting.length) % CHUNK_BYTES;
      if (filled === 0) yield chunk;
    }
  }
  if (filled > 0) yield chunk.subarray(0, filled);
}
