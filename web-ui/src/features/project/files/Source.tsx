import { Paper } from '@mantine/core';
import type { Tone } from '@/status/statuses';
import classes from './Source.module.css';

export const linesOf = (text: string) => text.replace(/(\r\n?|\n)$/, '').split(/\r\n?|\n/);

function reveal(mark: HTMLElement | null) {
  mark?.scrollIntoView({ block: 'center' });
}

interface Props {
  label: string;
  lines: string[];
  /** The number of the first of them. Without it they are the whole file, which opens at its marked line. */
  first?: number;
  marked?: number;
  tone?: Tone;
}

/** Numbered lines. They are two blocks of text, so that a long file makes no more elements than a short one. */
export function Source({ label, lines, first, marked, tone = 'warning' }: Props) {
  const start = first ?? 1;
  const above = (marked ?? 0) - start;
  return (
    <Paper withBorder className={classes.source} mah="70vh" tabIndex={0} role="group" aria-label={label}>
      <div className={classes.sheet}>
        {lines[above] !== undefined && (
          <div
            ref={first ? undefined : reveal}
            className={classes.mark}
            data-tone={tone}
            style={{ '--above': above } as object}
          />
        )}
        <pre className={classes.numbers} aria-hidden>
          {lines.map((_, index) => start + index).join('\n')}
        </pre>
        <pre>{lines.join('\n')}</pre>
      </div>
    </Paper>
  );
}

const tones: Record<string, Tone> = { '+': 'good', '-': 'bad', '@': 'neutral' };

/** A unified diff, without the two lines that name its file. */
export function Diff({ label, diff }: { label: string; diff: string }) {
  return (
    <Paper withBorder className={classes.source} tabIndex={0} role="group" aria-label={label}>
      <div className={classes.diff}>
        {diff
          .split('\n')
          .slice(2, -1)
          .map((line, index) => (
            <pre key={index} data-tone={tones[line.charAt(0)]}>
              {line}
            </pre>
          ))}
      </div>
    </Paper>
  );
}
