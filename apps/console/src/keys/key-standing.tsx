import { Alert, List } from '@mantine/core';
import { useAgents, useWorkspace } from '../api/session.js';
import type { ApiKey } from './key-fields.js';
import { type Obstacles, obstaclesOf } from './key-obstacles.js';

export function useObstacles(key: ApiKey): Obstacles {
  const [workspace, agents] = [useWorkspace().data, useAgents().data];
  return workspace && agents ? obstaclesOf(key, workspace, agents) : { stopped: false, reasons: [] };
}

export function KeyStanding({ of: key }: { of: ApiKey }) {
  const { stopped, reasons } = useObstacles(key);
  if (reasons.length === 0) return null;
  return (
    <Alert
      color={stopped ? 'red' : 'yellow'}
      title={stopped ? 'This key cannot invoke now' : 'This key cannot invoke some of its agents'}
    >
      <List size="sm">
        {reasons.map((reason) => (
          <List.Item key={reason}>{reason}</List.Item>
        ))}
      </List>
    </Alert>
  );
}
