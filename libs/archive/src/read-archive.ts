import { createHash } from 'node:crypto';
import { z } from 'zod';
import {
  type ArchiveHeader,
  type ArchiveTable,
  FORMAT,
  headerSchema,
  LAYOUT_VERSION,
  type OnProgress,
  type RowBatch,
  tableSchema,
} from './format.js';
import { linesOf } from './lines.js';

const BATCH_CHARACTERS = 1024 * 1024;
const markSchema = z.object({ format: z.literal(FORMAT), version: z.number() });
const endSchema = z.object({ sha256: z.string() });

export interface ArchiveVisitor {
  onRows?: (batch: RowBatch) => Promise<void>;
  onProgress?: OnProgress;
}

/**
 * Reads an export to its end, and throws unless it is whole and unchanged. That is known only at the end, so a visitor
 * must be able to undo its work. Line endings, blank lines and a byte-order mark do not count as changes.
 */
export async function readArchive(
  chunks: AsyncIterable<Uint8Array>,
  { onRows, onProgress }: ArchiveVisitor = {},
): Promise<ArchiveHeader> {
  const checksum = createHash('sha256');
  let header: ArchiveHeader | undefined;
  let table: ArchiveTable | undefined;
  let end: { sha256: string } | undefined;
  let unreadable: number | undefined;
  let rows: string[] = [];
  let [lineNumber, rowsRead, characters] = [0, 0, 0];

  async function flush(): Promise<void> {
    if (!header || !table || rows.length === 0) return;
    await onRows?.({ ...table, rows });
    rowsRead += rows.length;
    onProgress?.(rowsRead, header.rows);
    [rows, characters] = [[], 0];
  }

  for await (const lines of linesOf(chunks)) {
    for (const untrimmed of lines) {
      lineNumber++;
      const line = untrimmed.trim();
      if (line === '') continue;
      if (end) throw new Error(`The export goes on after its checksum, at line ${lineNumber}.`);
      if (unreadable) throw new Error(`The export is damaged at line ${unreadable}.`);

      if (!header) {
        header = readHeader(line);
      } else if (table && line.startsWith('[')) {
        rows.push(line);
        if ((characters += line.length) >= BATCH_CHARACTERS) await flush();
      } else {
        await flush();
        table = parse(tableSchema, line);
        end = parse(endSchema, line);
        // It counts as damage only if a line follows. Otherwise the file was cut off here.
        if (!table && !end) unreadable = lineNumber;
      }
      if (!end) checksum.update(`${line}\n`);
    }
  }

  if (!header) throw new Error('The export is empty.');
  if (!end) throw new Error('The export is cut off: it does not end with its checksum line.');
  if (end.sha256 !== checksum.digest('hex')) {
    throw new Error('The export was changed or damaged after it was written: its checksum does not match.');
  }
  return header;
}

function readHeader(line: string): ArchiveHeader {
  const mark = parse(markSchema, line);
  if (!mark) {
    throw new Error('This is not a Restante export: it must be uncompressed UTF-8 text that starts with its header.');
  }
  if (mark.version > LAYOUT_VERSION) {
    throw new Error(`The export was written by a newer Restante (format ${mark.version}). Upgrade Restante.`);
  }
  const header = parse(headerSchema, line);
  if (!header) throw new Error("The export's header is damaged.");
  return header;
}

function parse<Value>(schema: z.ZodType<Value>, line: string): Value | undefined {
  try {
    return schema.parse(JSON.parse(line));
  } catch {
    return undefined;
  }
}
