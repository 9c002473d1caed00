import { answerOf, api, type Schemas, unlessChanged } from '../api/client.js';

export function updateWorkspace(seen: Schemas['WorkspaceView'], changes: Schemas['UpdateWorkspace']) {
  const params = { path: { slug: seen.slug } };
  return answerOf(api.PATCH('/api/v1/workspaces/{slug}', { params, body: unlessChanged(seen, changes) }));
}
