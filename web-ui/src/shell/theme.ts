import { createTheme, type CSSVariablesResolver } from '@mantine/core';

export const theme = createTheme({
  primaryColor: 'sluice',
  primaryShade: 9,
  defaultRadius: 'md',
  cursorType: 'pointer',
  respectReducedMotion: true,
  fontFamily: 'system-ui, -apple-system, "Segoe UI", Roboto, "PingFang SC", "Microsoft YaHei", sans-serif',
  headings: {
    fontWeight: '650',
    sizes: { h1: { fontSize: '1.45rem' }, h2: { fontSize: '1.05rem' }, h3: { fontSize: '0.95rem' } },
  },
  // prettier-ignore
  colors: {
    sluice: ['#e6f7fa', '#cdeef4', '#a2dfe9', '#74cfde', '#52c1d4', '#33adc2', '#1c97ac', '#118397', '#0a6072', '#0b6b7d'],
    dark: ['#dde1e6', '#b3bac3', '#9aa2ad', '#69717d', '#3a414b', '#30363f', '#272c34', '#1e2229', '#16191e', '#101216'],
  },
  components: {
    Button: { defaultProps: { size: 'sm' } },
    Table: { defaultProps: { verticalSpacing: 'xs', horizontalSpacing: 'sm' } },
    Tooltip: { defaultProps: { openDelay: 300, events: { hover: true, focus: true, touch: false } } },
  },
});

/** The library's own greys and reds are too faint for small text. */
export const contrast: CSSVariablesResolver = () => ({
  variables: {},
  light: {
    '--mantine-color-text': '#1b1f24',
    '--mantine-color-dimmed': '#59626c',
    '--mantine-color-placeholder': '#6b747e',
    '--mantine-color-error': '#b01c1c',
    '--mantine-color-red-light-color': '#a51818',
  },
  dark: { '--mantine-color-placeholder': '#9aa2ad', '--mantine-color-error': '#ffa3a0' },
});
