import type { LogRange } from './excerpt';

export interface Line {
  /** Of its first byte. Lines are known by this, since their numbers would take reading all that comes before. */
  offset: number;
  text: string;
}

const longestLine = 4000;
// eslint-disable-next-line no-control-regex -- Terminal styles begin with the escape character.
const styleCode = /\x1b\[([\d;]*)m/g;
const linesWithTheirEnds = new RegExp(`[^\\n]{0,${longestLine}}\\n|[^\\n]{1,${longestLine}}`, 'gu');
const encoder = new TextEncoder();

/** The codes that are still in force after a line, so that each line can be drawn without those before it. */
function stylesAfter(text: string) {
  let styles: string[] = [];
  for (const [code, numbers] of text.matchAll(styleCode)) {
    styles = /^0*$/.test(numbers ?? '') ? [] : [...styles.slice(-7), code];
  }
  return styles.join('');
}

/** A progress bar draws over itself after a carriage return; a terminal would show only its last state. */
function lastDrawn(line: string) {
  const text = line.replace(/\r*\n?$/, '');
  return text.slice(text.lastIndexOf('\r') + 1);
}

/** Splits adjoining ranges into lines. One too long to draw at once becomes several. */
export function linesOf(ranges: LogRange[]): Line[] {
  const lines: Line[] = [];
  for (const range of ranges) {
    // A byte that was not UTF-8 has arrived as U+FFFD, which would count as three.
    const intact = encoder.encode(range.text).length === range.length;
    let offset = range.offset;
    for (const [text] of range.text.matchAll(linesWithTheirEnds)) {
      const last = lines.at(-1);
      if (last && offset === range.offset && !last.text.endsWith('\n') && last.text.length < longestLine) {
        last.text += text;
      } else {
        lines.push({ offset, text });
      }
      offset += encoder.encode(intact ? text : text.replaceAll('\ufffd', '?')).length;
    }
  }

  let styles = '';
  for (const line of lines) {
    const inherited = styles;
    if (line.text.includes('\x1b')) {
      styles = stylesAfter(styles + line.text);
    }
    line.text = inherited + lastDrawn(line.text);
  }
  return lines;
}

/** The index of the line that holds a byte. */
export function lineAt(lines: Line[], offset: number) {
  return Math.max(
    0,
    lines.findLastIndex((line) => line.offset <= offset),
  );
}
