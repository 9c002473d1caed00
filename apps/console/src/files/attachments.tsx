import { Button, FileButton, Group, Pill } from '@mantine/core';
import { TbPaperclip } from 'react-icons/tb';
import { useRef } from 'react';
import { answerOf, api, ApiError, type Schemas } from '../api/client.js';
import { type Draft, useDraftText } from '../api/drafts.js';
import { useAction } from '../api/use-action.js';
import { Problem } from '../components/problem.js';

export type Upload = Schemas['UploadedPart'];

/** Without `id`, the files are for a message to the agent. With it, for a reply to that task. */
interface Place {
  handle: string;
  id?: string;
}

async function upload({ handle, id }: Place, file: File): Promise<Upload> {
  // Browsers know few types, and without one the server goes by the name.
  const request = { body: '', bodySerializer: () => file, headers: { 'Content-Type': file.type || null } };
  const query = { filename: file.name };
  const calling =
    id === undefined
      ? api.POST('/api/v1/agents/{handle}/files', { ...request, params: { path: { handle }, query } })
      : api.POST('/api/v1/agents/{handle}/tasks/{id}/files', { ...request, params: { path: { handle, id }, query } });
  try {
    return (await answerOf(calling)).part;
  } catch (error) {
    throw error instanceof ApiError ? new ApiError(error.status, `${file.name}: ${error.message}`) : error;
  }
}

const partsIn = (kept: string | null) => JSON.parse(kept ?? '[]') as Upload[];

export function forgetUploads(draft: Draft, gone: Upload[]): void {
  const left = partsIn(draft.read()).filter(({ url }) => !gone.some((part) => part.url === url));
  draft.write(left.length > 0 ? JSON.stringify(left) : null);
}

/** Each file is uploaded as it is chosen, and `draft` keeps its part until that is sent. */
export function useAttachments(draft: Draft, place: Place) {
  const adding = useAction(async (files: File[]) => {
    // One that is refused must not leave those after it out unnoticed.
    const refusals: ApiError[] = [];
    for (const file of files) {
      try {
        const part = await upload(place, file);
        draft.write(JSON.stringify([...partsIn(draft.read()), part]));
      } catch (error) {
        if (!(error instanceof ApiError)) throw error;
        refusals.push(error);
      }
    }
    if (refusals[0]) throw new ApiError(refusals[0].status, refusals.map(({ message }) => message).join(' '));
  });
  return { draft, parts: partsIn(useDraftText(draft)), adding };
}

export function Attachments({ of: { draft, parts, adding } }: { of: ReturnType<typeof useAttachments> }) {
  const clearChoice = useRef<() => void>(null);
  const add = (files: File[]) => {
    adding.mutate(files);
    clearChoice.current?.();
  };
  return (
    <>
      <Group gap="xs">
        <FileButton multiple onChange={add} resetRef={clearChoice}>
          {(props) => (
            <Button
              {...props}
              size="compact-xs"
              variant="subtle"
              leftSection={<TbPaperclip size={14} />}
              loading={adding.isPending}
            >
              Attach files
            </Button>
          )}
        </FileButton>
        {parts.map((part) => (
          <Pill
            key={part.url}
            maw="100%"
            withRemoveButton
            removeButtonProps={{ 'aria-label': `Remove ${part.filename}`, 'aria-hidden': false, tabIndex: 0 }}
            onRemove={() => forgetUploads(draft, [part])}
          >
            {part.filename}
          </Pill>
        ))}
      </Group>
      <Problem of={adding} />
    </>
  );
}
