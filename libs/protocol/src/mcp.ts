/** Names the task that an MCP client's process was started for, so that what it sends continues that chain. */
export const MCP_TASK_HEADER = 'Restante-Task-Id';
