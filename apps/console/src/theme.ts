import { createTheme, type CSSVariablesResolver } from '@mantine/core';

const closeButtonProps = { 'aria-label': 'Close' };

/** Shades that are dark enough for white text on a filled button, or light enough to read in the dark. */
export const theme = createTheme({
  primaryColor: 'indigo',
  primaryShade: 8,
  defaultRadius: 'md',
  cursorType: 'pointer',
  respectReducedMotion: true,
  fontFamily: 'Inter, system-ui, -apple-system, "Segoe UI", Roboto, "Noto Sans", sans-serif',
  headings: {
    fontWeight: '650',
    sizes: { h1: { fontSize: '1.5rem' }, h2: { fontSize: '1.0625rem' }, h3: { fontSize: '0.9375rem' } },
  },
  colors: {
    dark: [
      '#dfe2e8',
      '#bcc1cc',
      '#9ba1ae',
      '#6b7280',
      '#373c47',
      '#2b2f38',
      '#22252d',
      '#191b21',
      '#131519',
      '#0d0e11',
    ],
  },
  components: {
    Badge: { defaultProps: { variant: 'light', radius: 'sm', tt: 'none', fw: 600 } },
    Modal: { defaultProps: { centered: true, closeButtonProps }, styles: { title: { fontWeight: 650 } } },
    Drawer: { defaultProps: { closeButtonProps }, styles: { title: { fontWeight: 650 } } },
    Notification: {
      defaultProps: { closeButtonProps, withBorder: true },
      styles: { description: { color: 'inherit' } },
    },
    Paper: { defaultProps: { radius: 'md' } },
    Table: { defaultProps: { verticalSpacing: 'sm', horizontalSpacing: 'md' } },
    InputWrapper: { defaultProps: { inputWrapperOrder: ['label', 'input', 'description', 'error'] } },
  },
});

/** The kit's tints for the dark are louder than the text on them. */
const softTints = Object.fromEntries(
  ['gray', 'indigo', 'orange', 'red', 'teal', 'violet', 'yellow'].flatMap((color) => [
    [`--mantine-color-${color}-light`, `color-mix(in srgb, var(--mantine-color-${color}-6) 18%, #191b21)`],
    [`--mantine-color-${color}-light-color`, `var(--mantine-color-${color}-2)`],
  ]),
);

/** The kit's own dimmed and tinted text falls short of WCAG AA. */
export const colorVariables: CSSVariablesResolver = () => ({
  variables: {},
  light: {
    '--mantine-color-dimmed': '#5c6470',
    '--mantine-color-placeholder': '#6c7480',
    '--mantine-color-default-border': '#dde1e6',
    '--mantine-color-error': '#c92a2a',
    '--mantine-color-red-filled': '#c92a2a',
    '--mantine-color-red-filled-hover': '#b02525',
    '--mantine-color-red-light-color': '#a61e1e',
    '--mantine-color-teal-light-color': '#066649',
    '--mantine-color-orange-light-color': '#9a3708',
    '--mantine-color-yellow-light-color': '#7a4d00',
    '--canvas': '#f6f7f9',
    '--tint': '#eef1ff',
    '--tint-border': '#ccd5fb',
  },
  dark: {
    ...softTints,
    '--mantine-color-placeholder': '#9ba1ae',
    '--mantine-color-anchor': '#91a7ff',
    '--mantine-color-error': '#ff8787',
    '--mantine-color-red-filled': '#c92a2a',
    '--mantine-color-red-filled-hover': '#b02525',
    '--canvas': '#131519',
    '--tint': '#20243a',
    '--tint-border': '#333b66',
  },
});
