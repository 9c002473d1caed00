import { Code, Spoiler, Stack, Text } from '@mantine/core';
import { Fragment } from 'react';
import { changeLines } from './change-lines.js';

function Entries({ verb, entries = [] }: { verb: string; entries?: string[] }) {
  if (entries.length === 0) return null;
  return (
    <>
      {` ${verb}`}
      {entries.map((entry, index) => (
        <Fragment key={index}>
          {' '}
          <Code dir="auto">{entry}</Code>
        </Fragment>
      ))}
    </>
  );
}

export function Changes({ changes }: { changes: Record<string, unknown> }) {
  const lines = changeLines(changes);
  if (lines.length === 0) return null;
  return (
    <Spoiler maxHeight={130} showLabel="Show all" hideLabel="Show less" fz="sm">
      <Stack gap={4}>
        {lines.map(({ name, from, to, added, removed }, index) => (
          <Text key={index} size="sm" className="foreign">
            {name}:{to !== undefined && ' '}
            {from !== undefined && (
              <>
                <Code dir="auto">{from}</Code> →{' '}
              </>
            )}
            {to !== undefined && <Code dir="auto">{to}</Code>}
            <Entries verb="added" entries={added} />
            <Entries verb="removed" entries={removed} />
          </Text>
        ))}
      </Stack>
    </Spoiler>
  );
}
