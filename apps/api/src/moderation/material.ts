import { isUtf8 } from 'node:buffer';
import { type ArtifactInput, isId, type Message, type Part } from '#protocol';

const OUR_MEDIA_TYPES = new Set(['text/plain', 'application/json']);

/** Everything in a message or an artifact that a reader could see. */
export interface Material {
  /** What its parts say, in order. A reader may run these together. */
  content: string[];
  /** Names, metadata and the like. */
  labels: string[];
  /** Binary files and IDs, in which a word could occur by chance: searched for credentials alone. */
  opaque: string[];
}

/** Into one list, or each leaf would be copied once for every level above it. */
function leavesOf(value: unknown, leaves: string[] = []): string[] {
  if (typeof value === 'string' || typeof value === 'number') leaves.push(String(value));
  else if (typeof value === 'object' && value !== null)
    for (const inner of Object.values(value)) leavesOf(inner, leaves);
  return leaves;
}

/** As JSON for its keys, and as bare values, which JSON's escapes would hide. */
const structure = (value: unknown) => (value === undefined ? [] : [JSON.stringify(value), ...leavesOf(value)]);

function addPart({ content, labels, opaque }: Material, part: Part): void {
  const { text, data, raw, url, metadata, filename, mediaType } = part;
  if (text !== undefined) content.push(text);
  if (url !== undefined) content.push(url);
  if (data !== undefined) {
    for (const leaf of leavesOf(data)) content.push(leaf);
    labels.push(JSON.stringify(data));
  }
  if (raw !== undefined) {
    const bytes = Buffer.from(raw, 'base64');
    const isText = isUtf8(bytes) || /^text\//i.test(mediaType ?? '');
    (isText ? content : opaque).push(bytes.toString());
    opaque.push(raw);
  }
  for (const label of structure(metadata)) labels.push(label);
  if (filename) labels.push(filename);
  if (mediaType && !OUR_MEDIA_TYPES.has(mediaType)) labels.push(mediaType);
}

function materialOf(parts: Part[], labels: string[], opaque: string[]): Material {
  const material: Material = { content: [], labels, opaque };
  for (const part of parts) addPart(material, part);
  return material;
}

export function messageMaterial(message: Pick<Message, 'parts'> & Partial<Message>): Material {
  const { parts, metadata, extensions = [], messageId, contextId, referenceTaskIds } = message;
  return materialOf(parts, [...structure(metadata), ...extensions], leavesOf([messageId, contextId, referenceTaskIds]));
}

export function artifactMaterial(artifact: ArtifactInput): Material {
  const { artifactId = '', name, description, parts, metadata, extensions } = artifact;
  const names = leavesOf([isId(artifactId) ? undefined : artifactId, name, description, extensions]);
  return materialOf(parts, [...names, ...structure(metadata)], []);
}

export function mergeMaterial(all: Material[]): Material {
  return {
    content: all.flatMap((one) => one.content),
    labels: all.flatMap((one) => one.labels),
    opaque: all.flatMap((one) => one.opaque),
  };
}

/** The end of what a reader already has, and the start of what now follows it. */
export interface ChunkJoin {
  before: string;
  after: string;
}

/** The texts that a reader could make of it: its parts, and the two sides of each join, run together or a line each. */
export function readingsOf({ content, labels }: Material, joins: readonly ChunkJoin[] = []): string[] {
  const runs = [content, ...joins.map(({ before, after }) => [before, after])];
  const readings = runs.flatMap((pieces) => [pieces.join('\n'), pieces.join('')]);
  return [...new Set([...readings, labels.join('\n')])].filter((reading) => reading !== '');
}
