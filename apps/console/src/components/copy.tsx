import { ActionIcon, Box, Code, Tooltip } from '@mantine/core';
import { useClipboard } from '@mantine/hooks';
import { TbCheck, TbCopy } from 'react-icons/tb';

export function CopyIcon({ value, label }: { value: string; label: string }) {
  const { copy, copied, error } = useClipboard();
  // Browsers give a page on plain HTTP no clipboard.
  const hint = error ? 'Select the text to copy it' : copied ? 'Copied' : 'Copy';
  return (
    <Tooltip label={hint} events={{ hover: true, focus: true, touch: true }}>
      <ActionIcon variant="subtle" color="gray" aria-label={`Copy ${label}`} onClick={() => copy(value)}>
        {copied ? <TbCheck size={16} /> : <TbCopy size={16} />}
      </ActionIcon>
    </Tooltip>
  );
}

export function CodeBlock({ label, children }: { label: string; children: string }) {
  return (
    <Box pos="relative" miw={0}>
      <Code
        block
        className="foreign"
        role="group"
        aria-label={label}
        tabIndex={0}
        p="sm"
        pr={44}
        mah={420}
        style={{ overflowY: 'auto' }}
      >
        {children}
      </Code>
      <Box pos="absolute" top={7} right={8}>
        <CopyIcon value={children} label={label} />
      </Box>
    </Box>
  );
}

export function JsonBlock({ label, value }: { label: string; value: unknown }) {
  return <CodeBlock label={label}>{JSON.stringify(value, null, 2)}</CodeBlock>;
}
