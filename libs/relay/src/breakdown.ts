import { AgentFault } from '#client';
import { partsText, type JsonObject, type TaskStatus } from '#protocol';

/** How the official JavaScript SDK and ADK word an exception that the agent did not catch. */
const UNCAUGHT = /^Agent (execution error|run failed): /;
const ANSWERERS_STATUS = /^(40[1-4]|429)$/;

/**
 * A2A has one state for an agent that gives up on a message and for one that is broken, as by a wrong key for its model.
 * This is the fault of a task that shows itself to be of the second kind. Its words are for operators, not for callers.
 */
export function breakdownOf({ state, message }: TaskStatus, metadata: JsonObject = {}): AgentFault | undefined {
  if (state !== 'TASK_STATE_FAILED') return undefined;
  const words = partsText(message?.parts ?? []);
  if (UNCAUGHT.test(words)) return new AgentFault('unclear', words, { reason: 'AGENT_THREW' });
  // ADK gives its model's HTTP status here, or a name such as SAFETY if the model refused the content.
  const code = String(metadata.adk_error_code);
  const detail = `The server's model failed: ${words}`;
  if (code === 'UNKNOWN_ERROR') return new AgentFault('unclear', detail, { reason: 'MODEL_FAILED' });
  if (!/^\d{3}$/.test(code)) return undefined;
  return new AgentFault(ANSWERERS_STATUS.test(code) ? 'answerer' : 'unclear', detail, { reason: `MODEL_HTTP_${code}` });
}
