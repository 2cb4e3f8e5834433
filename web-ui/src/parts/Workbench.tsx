import { CloseButton, Group, Paper, Title } from '@mantine/core';
import { Maximize2, Minimize2 } from 'lucide-react';
import { type ReactNode, useEffect, useLayoutEffect, useRef, useState } from 'react';
import { useWords } from '@/text/words';
import { IconButton } from './IconButton';
import { useText } from './texts';
import classes from './Workbench.module.css';

/** Takes the rest of the window's height, and shares it with a `SidePanel`. On a phone the two are stacked. */
export function Workbench({ side, children }: { side: ReactNode; children: ReactNode }) {
  const [bench, setBench] = useState<HTMLDivElement | null>(null);
  useLayoutEffect(() => {
    if (bench?.parentElement) {
      const measure = () => bench.style.setProperty('--top', `${bench.getBoundingClientRect().top + scrollY}px`);
      const observer = new ResizeObserver(() => requestAnimationFrame(measure));
      measure();
      observer.observe(bench.parentElement);
      return () => observer.disconnect();
    }
  }, [bench]);
  return (
    <div ref={setBench} className={classes.bench}>
      <div className={classes.main}>{children}</div>
      {side}
    </div>
  );
}

interface Props {
  title: string;
  badge?: ReactNode;
  onClose: () => void;
  /** The last child takes the room that is left. */
  children: ReactNode;
}

export function SidePanel({ title, badge, onClose, children }: Props) {
  const t = useText();
  const [wide, setWide] = useState(false);
  const panel = useRef<HTMLElement>(null);
  // On a phone the panel is not beside what opened it.
  useEffect(() => {
    panel.current?.scrollIntoView({ block: 'nearest' });
  }, [title]);
  return (
    <Paper
      ref={panel}
      component="section"
      aria-label={title}
      withBorder
      p="sm"
      className={classes.side}
      data-wide={wide || undefined}
    >
      <Group gap="xs" wrap="nowrap">
        <Title order={2} className="prose">
          {title}
        </Title>
        {badge}
        <Group gap={4} ml="auto" wrap="nowrap">
          <Group visibleFrom="md">
            <IconButton
              label={t('widen')}
              icon={wide ? Minimize2 : Maximize2}
              pressed={wide}
              onClick={() => setWide(!wide)}
            />
          </Group>
          <CloseButton aria-label={useWords()('close')} onClick={onClose} />
        </Group>
      </Group>
      {children}
    </Paper>
  );
}
