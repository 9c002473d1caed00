import { Button } from '@mantine/core';
import { TbPlayerPause, TbPlayerPlay } from 'react-icons/tb';
import { useAction } from '../api/use-action.js';
import { confirmFirst } from './dialogs.js';

interface KillSwitchProps {
  what: 'agent' | 'workspace';
  name: string;
  paused: boolean;
  setPaused: (paused: boolean) => Promise<unknown>;
}

export function KillSwitch({ what, name, paused, setPaused }: KillSwitchProps) {
  const change = useAction(setPaused);
  const consequence = `${what === 'agent' ? 'It refuses new messages and gets' : 'All its agents refuse new messages and get'} no work until you resume. Nothing that is waiting is lost.`;
  const pause = () => confirmFirst({ title: `Pause ${name}?`, consequence, verb: 'Pause' }, () => change.mutate(true));
  return (
    <Button
      variant={paused ? 'filled' : 'default'}
      leftSection={paused ? <TbPlayerPlay size={16} /> : <TbPlayerPause size={16} />}
      loading={change.isPending}
      onClick={paused ? () => change.mutate(false) : pause}
    >
      {paused ? 'Resume' : 'Pause'} {what}
    </Button>
  );
}
