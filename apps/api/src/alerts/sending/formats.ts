import type { Mail } from '../../mail/index.js';
import { type Alert, KEY_TOPICS } from '../alert.js';
import { lineOf, linesOf } from './wording.js';

/** An alert, with all that its formats say of where and when it comes from. */
export interface Dispatch extends Alert {
  id: string;
  createdAt: Date;
  workspace: string;
  consoleUrl: string;
}

export function asMail(alert: Dispatch, to: string): Mail {
  const { id, workspace, consoleUrl, tidings, more } = alert;
  const lines = linesOf(alert, consoleUrl);
  const others = tidings.length + more - 1;
  const footer = `You get the alerts of the workspace ${workspace}. Its operators can stop them:\n${consoleUrl}/alerts`;
  return {
    id,
    to,
    subject: `[Restante ${workspace}] ${lines[0]?.text ?? ''}${others > 0 ? ` And ${others} more.` : ''}`,
    text: [...lines.map(({ text, url }) => `${text}\n${url}`), footer].join('\n\n'),
  };
}

/** Slack reads these three as the start of a link or a mention, and wants no other character escaped. */
const escapeForSlack = (text: string) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');

export function asSlackMessage(alert: Dispatch): object {
  const lines = linesOf(alert, alert.consoleUrl).map(
    ({ text, url }) => `${escapeForSlack(text)} <${escapeForSlack(url)}|Open>`,
  );
  return { text: [`*Restante, workspace ${alert.workspace}*`, ...lines].join('\n'), unfurl_links: false };
}

export function asEvent({ createdAt, workspace, consoleUrl, tidings, more }: Dispatch): object {
  const items = tidings.map((tiding) => {
    const { id, name, ...facts } = tiding;
    const about = KEY_TOPICS.includes(tiding.topic) ? { keyId: id } : { agent: name };
    return { ...facts, ...about, ...lineOf(tiding, consoleUrl) };
  });
  // Those that are raised come first.
  return { type: `alert.${tidings[0]?.status ?? 'test'}`, timestamp: createdAt, data: { workspace, items, more } };
}
