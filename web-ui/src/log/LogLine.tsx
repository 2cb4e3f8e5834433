import Anser from 'anser';
import { Link2 } from 'lucide-react';
import { memo } from 'react';
import classes from './Log.module.css';

/** The sixteen named colours come from the style sheet, where they are readable on the log's ground. */
function colourOf(name: string | null, exact: string | null) {
  if (name === 'ansi-truecolor') {
    return `rgb(${exact ?? ''})`;
  }
  const index = Number(name?.split('ansi-palette-')[1]);
  if (index) {
    return `rgb(${Anser.ansiToJson(`\x1b[38;5;${index}m.`).at(-1)?.fg ?? ''})`;
  }
  return name ? `var(--${name.replace('bright-', '')})` : undefined;
}

function marked(text: string, wanted: string) {
  if (!wanted) {
    return text;
  }
  const pattern = new RegExp(
    `(${wanted.replace(/[^\p{L}\p{N}\s]/gu, (sign) => `\\u{${(sign.codePointAt(0) ?? 0).toString(16)}}`)})`,
    'iu',
  );
  return text.split(pattern).map((part, index) => (index % 2 ? <mark key={index}>{part}</mark> : part));
}

/** Text with its terminal colours, and with `wanted` marked. */
export const LogText = memo(function LogText({ text, wanted }: { text: string; wanted: string }) {
  if (!text.includes('\x1b')) {
    return marked(text, wanted);
  }
  return Anser.ansiToJson(text, { use_classes: true, remove_empty: true }).map((part, index) => {
    const background = colourOf(part.bg, part.bg_truecolor);
    const style = {
      color: background ? 'var(--log-ground)' : colourOf(part.fg, part.fg_truecolor),
      background,
      fontWeight: part.decorations.includes('bold') ? 700 : undefined,
      fontStyle: part.decorations.includes('italic') ? 'italic' : undefined,
      textDecoration: part.decorations.includes('underline') ? 'underline' : undefined,
    };
    return (
      <span key={index} style={style}>
        {marked(part.content, wanted)}
      </span>
    );
  });
});

/** Puts a line's address in the address bar. */
export function LineLink({ href, label, onClick }: { href: string; label: string; onClick: () => void }) {
  return (
    <a
      className={classes.link}
      href={href}
      title={label}
      aria-label={label}
      tabIndex={-1}
      onClick={(event) => {
        event.preventDefault();
        onClick();
      }}
    >
      <Link2 size={13} aria-hidden />
    </a>
  );
}
