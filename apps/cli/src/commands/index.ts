import type { Command } from 'commander';
import { accountCommands } from './account.js';
import { agentCommands } from './agent.js';
import { alertCommands } from './alert.js';
import { attentionCommand } from './attention.js';
import { configCommands } from './config.js';
import { directoryCommand } from './directory.js';
import { doctorCommand } from './doctor.js';
import { exportCommand } from './export.js';
import { guestCommands } from './guest.js';
import { identityCommands } from './identity.js';
import { importCommand } from './import.js';
import { keyCommands } from './key.js';
import { linkCommands } from './link.js';
import { listenCommand } from './listen.js';
import { mcpCommand } from './mcp.js';
import { memberCommands } from './member.js';
import { modelCommands } from './model.js';
import { moderationCommands } from './moderation.js';
import { sendCommand } from './send.js';
import { serveCommand } from './serve.js';
import { statusCommand } from './status.js';
import { taskCommands } from './task.js';
import { tokenCommands } from './token.js';
import { workspaceCommands } from './workspace.js';

/** Each adds its commands to the program, in the order of the help. Anything slow to load is imported in the action. */
export const COMMANDS: ((program: Command) => void)[] = [
  serveCommand,
  sendCommand,
  listenCommand,
  mcpCommand,
  directoryCommand,
  statusCommand,
  attentionCommand,
  taskCommands,
  agentCommands,
  modelCommands,
  tokenCommands,
  linkCommands,
  keyCommands,
  memberCommands,
  accountCommands,
  guestCommands,
  identityCommands,
  workspaceCommands,
  moderationCommands,
  alertCommands,
  configCommands,
  exportCommand,
  importCommand,
  doctorCommand,
];
