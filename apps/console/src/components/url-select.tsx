import { NativeSelect, type NativeSelectProps } from '@mantine/core';
import { useTeam } from '../api/session.js';
import { useUrlState } from './url-state.js';

interface UrlSelectProps extends NativeSelectProps {
  param: string;
  /** What choosing nothing is called. */
  any: string;
  options: Record<string, string>;
}

export function UrlSelect({ param, any, options, ...props }: UrlSelectProps) {
  const url = useUrlState();
  return (
    <NativeSelect
      {...props}
      data={[{ value: '', label: any }, ...Object.entries(options).map(([value, label]) => ({ value, label }))]}
      value={url.get(param) ?? ''}
      onChange={({ target }) => url.filter({ [param]: target.value })}
    />
  );
}

export function AgentSelect(props: NativeSelectProps) {
  const agents = Object.fromEntries((useTeam().data ?? []).map(({ handle }) => [handle, `@${handle}`]));
  return <UrlSelect param="agent" aria-label="Agent" any="Any agent" options={agents} {...props} />;
}
