import { notifications } from '@mantine/notifications';
import type { ReactNode } from 'react';

let latest: string | undefined;

/** Says what was just done, in place of what was said before, and clear of the buttons at the foot of a task. */
export function announce(message: ReactNode, seconds = 3): void {
  if (latest) notifications.hide(latest);
  latest = notifications.show({ message, color: 'teal', position: 'top-center', autoClose: seconds * 1000 });
}
