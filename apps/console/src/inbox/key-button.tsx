import { Button, type ButtonProps } from '@mantine/core';
import { useWindowEvent } from '@mantine/hooks';
import { useEffect, useRef, useState } from 'react';
import classes from './inbox.module.css';

/** A key that follows another this closely is part of a word that missed its box, or a bounce. */
const TYPING_MS = 400;
/** Nobody has read what has been on screen for less than this. */
const GLANCE_MS = 700;
const TAKES_KEYS = 'input:not([type=checkbox]), textarea, select, [role=menu]';

/** False while `shown` is new, so that a press or a click that was meant for what was there before does nothing. */
export function useHadAGlance(shown: string): boolean {
  const [glanced, setGlanced] = useState<string>();
  useEffect(() => {
    const timer = setTimeout(() => setGlanced(shown), GLANCE_MS);
    return () => clearTimeout(timer);
  }, [shown]);
  return glanced === shown;
}

interface KeyOptions {
  /** It changes something at once, so its key counts only when it is pressed alone. */
  decides?: boolean;
  disabled?: boolean;
}

/** `hotkey` is one capital letter. It never counts while somebody types. */
export function useKey(hotkey: string | undefined, onPress: () => void, { decides, disabled }: KeyOptions): void {
  const typedAt = useRef(-Infinity);
  useWindowEvent('keydown', (event) => {
    const alone = !event.repeat && event.timeStamp - typedAt.current > TYPING_MS;
    typedAt.current = event.key === 'Escape' ? -Infinity : event.timeStamp;
    if (event.target instanceof Element && event.target.closest(TAKES_KEYS)) return;
    if (event.key.toUpperCase() !== hotkey || event.ctrlKey || event.metaKey || event.altKey) return;
    if (disabled || (decides && !alone) || document.querySelector('[role=dialog]')) return;
    event.preventDefault();
    onPress();
  });
}

export function Key({ children }: { children: string }) {
  return (
    <kbd aria-hidden className={classes.key}>
      {children}
    </kbd>
  );
}

type KeyButtonProps = ButtonProps & KeyOptions & { hotkey: string; onClick: () => void };

/** A button that shows its key, which works exactly while the button does. */
export function KeyButton({ hotkey, decides, onClick, children, ...props }: KeyButtonProps) {
  useKey(hotkey, onClick, { decides, disabled: Boolean(props.disabled) || props.loading });
  return (
    <Button
      size="xs"
      variant="default"
      aria-keyshortcuts={hotkey}
      onClick={onClick}
      // Enter clicks a focused button again and again while it is held.
      onKeyDown={(event) => decides && event.repeat && event.key === 'Enter' && event.preventDefault()}
      {...props}
    >
      {children}
      <Key>{hotkey}</Key>
    </Button>
  );
}
