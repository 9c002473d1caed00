import { Whole } from '../../http/index.js';

/** Counting stops here, so that the answer is quick however much there is. */
export const TASK_COUNT_CAP = 10_000;
const CAPPED = `${TASK_COUNT_CAP} means that many or more.`;

export class AgentContents {
  @Whole({ description: `They would fail. ${CAPPED}` }) openTasks!: number;
  @Whole({ description: `The open ones too. ${CAPPED}` }) tasks!: number;
  @Whole({ description: 'Links too.' }) tokens!: number;
  @Whole({ description: 'The API keys that name the agent, or all those of the workspace.' }) keys!: number;
}

export class WorkspaceContents extends AgentContents {
  @Whole() agents!: number;
  @Whole() members!: number;
  @Whole() guests!: number;
}
