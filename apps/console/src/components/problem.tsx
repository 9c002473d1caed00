import { Alert, Box, type BoxProps } from '@mantine/core';
import type { HasProblem } from '../api/use-action.js';

/** Goes inside an action's form, near its button, and stays until the next try. */
export function Problem({ of: { problem, setProblemPlace }, ...box }: { of: HasProblem } & BoxProps) {
  return (
    <Box ref={setProblemPlace} hidden={!problem} {...box}>
      {problem && (
        <Alert color="red" py="xs" className="foreign">
          {problem}
        </Alert>
      )}
    </Box>
  );
}
