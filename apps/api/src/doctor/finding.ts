export interface Finding {
  check: 'settings' | 'database' | 'queue' | 'public URL' | 'mail' | 'sign-on';
  /** A `problem` keeps the server from working; a `warning` is a risk. */
  level: 'ok' | 'warning' | 'problem';
  message: string;
  fix?: string;
}

export type Observation = Omit<Finding, 'check'>;

export const fine = (message: string): Observation => ({ level: 'ok', message });
export const warning = (message: string, fix: string): Observation => ({ level: 'warning', message, fix });
export const problem = (message: string, fix: string): Observation => ({ level: 'problem', message, fix });
