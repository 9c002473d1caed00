import { Email, type FieldOptions, Flag, Handle, HttpUrl, Text } from '../../http/index.js';

export const NewPassword = (options?: FieldOptions) => Text({ ...options, exact: true, min: 10, max: 200 });
export const GivenPassword = (options?: FieldOptions) => Text({ ...options, exact: true, min: 1, max: 200 });
export const LinkSecretText = () => Text({ max: 200, description: 'What follows "#" in the link.' });

export class SignIn {
  @Email() email!: string;
  @GivenPassword() password!: string;
  @Handle({ optional: true, description: 'Where the session starts. It also chooses among accounts with one email.' })
  workspace?: string;
}

export class ForgotPassword {
  @Email() email!: string;
}

export class LinkSecret {
  @LinkSecretText() secret!: string;
}

export class SetPassword extends LinkSecret {
  @NewPassword() password!: string;
}

export class CreateFirstOwner extends SetPassword {
  @Email() email!: string;
}

export class ChangePassword {
  @GivenPassword() currentPassword!: string;
  @NewPassword() password!: string;
  @Flag({
    optional: true,
    default: false,
    description: 'For a routine change: keeps the tokens and invitations that it would end.',
  })
  keepTokens?: boolean;
}

export class SetupView {
  @Flag({ description: 'Whether the server has no owner yet.' }) needed!: boolean;
  @Flag({ optional: true, description: 'Set if the server sends mail.' }) mail?: boolean;
  @Flag({ optional: true, description: 'Set if single sign-on is on.' }) sso?: boolean;
  @Flag({ optional: true, description: 'Set if nobody can use a password.' }) passwordsOff?: boolean;
}

export class LinkHolderView {
  @Email() email!: string;
  @Handle() workspace!: string;
  @Flag({ optional: true, description: 'Set if it opens an account, and is no invitation.' }) isReset?: boolean;
}

export class PasswordLinkView {
  @HttpUrl({ description: 'A one-time link to set a password. Shown this once.' }) url!: string;
  @Flag({ description: 'Whether the link is also being mailed, as an invitation is with mail on.' }) mailed!: boolean;
  @Handle({ optional: true, list: 10_000, description: 'If it resets an account: all that it opens.' })
  workspaces?: string[];
}
