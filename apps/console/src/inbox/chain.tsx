import { Anchor, Text, Timeline } from '@mantine/core';
import { TbHandStop } from 'react-icons/tb';
import { Link } from 'react-router';
import type { Schemas } from '../api/client.js';
import { senderName } from '../components/sender.js';
import { StateBadge } from './state-badge.js';

/** The tasks by which agents passed work on. `stopped` describes the message that was refused after the last. */
export function Chain({ hops, stopped }: { hops: Schemas['Hop'][]; stopped?: string }) {
  return (
    <Timeline bulletSize={24} lineWidth={2} mt="xs">
      {hops.map(({ hop, task }, index) => (
        <Timeline.Item
          key={index}
          bullet={
            <Text fz={11} fw={600}>
              {hop}
            </Text>
          }
          mt={index > 0 ? 'md' : 0}
        >
          {task ? (
            <>
              <Anchor component={Link} to={`/agents/${task.agent}/inbox?task=${task.id}`} size="sm" className="foreign">
                {senderName(task.from)} to @{task.agent}
              </Anchor>
              <Text size="sm" c="dimmed" lineClamp={2} className="foreign" mb={4}>
                {task.preview}
              </Text>
              <StateBadge state={task.state} />
            </>
          ) : (
            <Text size="sm" c="dimmed">
              A task outside this workspace
            </Text>
          )}
        </Timeline.Item>
      ))}
      {stopped && (
        <Timeline.Item bullet={<TbHandStop size={14} color="var(--mantine-color-error)" />} mt="md">
          <Text size="sm" fw={600}>
            {stopped}
          </Text>
        </Timeline.Item>
      )}
    </Timeline>
  );
}
