import createClient from 'openapi-fetch';
import type { ApiPaths, ApiSchemas } from '#client';
import { TAB_WORKSPACE } from './place.js';

export type Schemas = ApiSchemas;

export const api = createClient<ApiPaths>({
  baseUrl: new URL('..', document.baseURI).href,
  headers: { 'X-Restante-Console': '1', 'X-Restante-Workspace': TAB_WORKSPACE },
});

export class ApiError extends Error {
  constructor(
    /** 0 when the server could not be reached. */
    readonly status: number,
    message: string,
    readonly fields: { field: string; description: string }[] = [],
    readonly code?: string,
  ) {
    super(message);
  }
}

/** No answer came, or only a proxy's, so the server may have done what was asked. */
export const isUnanswered = (error: unknown) => error instanceof ApiError && [0, 502, 504].includes(error.status);

interface Answer<Data> {
  data?: Data;
  /** A proxy in front of the server answers with text of its own. */
  error?: Schemas['Error'] | string;
  response: Response;
}

const proxyMessage = (status: number) =>
  status === 413 ? 'This is too large for the proxy in front of the server.' : `The server answered ${status}.`;

/** The body of a call, or an `ApiError`. */
export async function answerOf<Data>(calling: Promise<Answer<Data>>): Promise<Data> {
  const { data, error, response } = await calling.catch(() => {
    throw new ApiError(0, 'The server cannot be reached.');
  });
  if (response.ok) return data as Data;
  const refusal = typeof error === 'object' ? error.error : undefined;
  const message = refusal?.message ?? proxyMessage(response.status);
  throw new ApiError(response.status, message, refusal?.details, refusal?.code);
}

/** The body of a PATCH that the server refuses if one of its fields is no longer as it was `seen`. */
export function unlessChanged<Body extends object>(seen: object, body: Body) {
  const named = Object.entries(seen).filter(([field]) => Reflect.get(body, field) !== undefined);
  return { ...body, expected: Object.fromEntries(named) };
}

export interface Page<Item> {
  items: Item[];
  nextCursor: string | null;
}

/** Every item of a list that is short enough to show whole. */
export async function allOf<Item>(
  read: (query: { cursor?: string; limit: number }) => Promise<Answer<Page<Item>>>,
): Promise<Item[]> {
  const items: Item[] = [];
  let cursor: string | undefined;
  do {
    const page = await answerOf(read({ cursor, limit: 200 }));
    items.push(...page.items);
    cursor = page.nextCursor ?? undefined;
  } while (cursor);
  return items;
}

const SCANS_FOR_A_PAGE = 20;

/** For a filter that the server applies to a stretch of a list at a time: reads on until a page is full. */
export async function scan<Item>(
  cursor: string | undefined,
  size: number,
  read: (query: { cursor?: string; limit: number }) => Promise<Answer<Page<Item>>>,
): Promise<Page<Item>> {
  const found = await answerOf(read({ cursor, limit: size }));
  for (let scans = 1; found.nextCursor && found.items.length < size && scans < SCANS_FOR_A_PAGE; scans++) {
    const more = await answerOf(read({ cursor: found.nextCursor, limit: size - found.items.length }));
    found.items.push(...more.items);
    found.nextCursor = more.nextCursor;
  }
  return found;
}
