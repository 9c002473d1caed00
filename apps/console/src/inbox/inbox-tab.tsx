import { TbMessages } from 'react-icons/tb';
import type { AgentProps } from '../agent/agent.js';
import { Empty } from '../components/states.js';
import { useUrlState } from '../components/url-state.js';
import classes from './inbox.module.css';
import { TaskList } from './task-list.js';
import { TaskPane } from './task-pane.js';

export function InboxTab({ agent }: AgentProps) {
  const taskId = useUrlState().get('task');
  return (
    <div className={classes.panes} data-open={taskId !== undefined}>
      <TaskList agent={agent} />
      {taskId ? (
        <TaskPane key={taskId} agent={agent} taskId={taskId} />
      ) : (
        <div className={classes.task}>
          <Empty icon={TbMessages} title="No task is open">
            Choose one from the list to read its thread, answer it or take it over.
          </Empty>
        </div>
      )}
    </div>
  );
}
