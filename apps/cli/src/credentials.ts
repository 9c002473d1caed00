import type { Command } from 'commander';
import type { Credential } from '#client';
import { management } from './connection.js';
import { expiry } from './flag-values.js';
import { note, print, table } from './output.js';

export const EXPIRY_HELP = 'when it stops working, such as 30d or 2040-01-31';
export const EXPIRY_FLAG = ['--expires-at <time>', EXPIRY_HELP, expiry] as const;

/** Worth saying, since a token that is made with an expiring one expires unasked. */
export const expiryNote = ({ expiresAt }: { expiresAt: string | null }) =>
  expiresAt ? ` It expires at ${expiresAt}.` : '';

export const CREDENTIAL_COLUMNS: (keyof Credential)[] = [
  'id',
  'kind',
  'holder',
  'name',
  'createdBy',
  'expiresAt',
  'lastUsedAt',
];

/** After a change to a member: what they made that the change does not end. */
export function noteWhatStays(command: Command, made: Credential[]): void {
  const staying = made.filter(({ kind }) => kind !== 'agent');
  if (staying.length === 0) return;
  note(command, 'They made these, which keep working until you run "restante token revoke ID", or "key rotate ID":');
  note(command, table(staying, CREDENTIAL_COLUMNS));
}

export function addRevokeCommand(parent: Command, description: string): void {
  parent
    .command('revoke <id>')
    .alias('delete')
    .description(description)
    .action(async (id: string, _options, command: Command) => {
      await management(command).tokens.revoke(id);
      print(command, { deleted: id }, `Revoked ${id}`);
    });
}
