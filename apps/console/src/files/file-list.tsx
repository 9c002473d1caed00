import { Button, Group, Image, Stack, Text } from '@mantine/core';
import { TbDownload } from 'react-icons/tb';
import { safeFileName, sizeInWords, storedFilePath } from '#protocol';

/** Well within the hour that a file's URL lasts. */
export const FILE_URLS_STALE_MS = 30 * 60_000;

const PICTURE = /^image\/(png|jpeg|gif|webp)$/;
const PICTURE_BYTES = 5 * 1024 * 1024;

export interface ShownFile {
  filename: string;
  mediaType: string;
  bytes?: number;
  /** A stored file's, or a `data:` URL. */
  url: string;
}

/** By the way that this page came, which may not be the server's public URL. */
function hrefOf({ url }: ShownFile): string {
  const path = storedFilePath(url);
  return url.startsWith('data:') ? url : new URL(`..${path ?? '/files/'}`, document.baseURI).href;
}

/** Without the lines that only name the files which are shown beside it. */
export function textBeside(text: string, files: ShownFile[]): string {
  return files.reduce((rest, { filename }) => rest.replace(`\n[file: ${filename}]`, ''), `\n${text}`).slice(1);
}

function FileLink({ file }: { file: ShownFile }) {
  const { mediaType, bytes } = file;
  const name = safeFileName(file.filename);
  return (
    <Stack gap={4} maw="100%" align="flex-start">
      {PICTURE.test(mediaType) && bytes !== undefined && bytes <= PICTURE_BYTES && (
        <Image src={hrefOf(file)} alt="" h={120} w="auto" maw="100%" fit="contain" radius="sm" loading="lazy" />
      )}
      <Button
        component="a"
        href={hrefOf(file)}
        download={name}
        title={`${name} (${mediaType})`}
        variant="default"
        size="xs"
        maw="100%"
        leftSection={<TbDownload size={14} />}
        rightSection={
          bytes !== undefined && (
            <Text size="xs" c="dimmed" textWrap="nowrap">
              {sizeInWords(bytes)}
            </Text>
          )
        }
      >
        <Text component="bdi" inherit truncate>
          {name}
        </Text>
      </Button>
    </Stack>
  );
}

export function FileList({ files, atEnd }: { files: ShownFile[]; atEnd?: boolean }) {
  if (files.length === 0) return null;
  return (
    <Group gap="xs" maw="100%" align="flex-end" justify={atEnd ? 'flex-end' : 'flex-start'}>
      {files.map((file, index) => (
        <FileLink key={index} file={file} />
      ))}
    </Group>
  );
}
