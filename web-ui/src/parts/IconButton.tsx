import { ActionIcon, Tooltip } from '@mantine/core';
import type { LucideIcon } from 'lucide-react';

interface Props {
  /** Its tooltip, and its name for screen readers. */
  label: string;
  icon: LucideIcon;
  onClick: () => void;
  /** Makes it a toggle. */
  pressed?: boolean;
  loading?: boolean;
}

export function IconButton({ label, icon: Icon, onClick, pressed, loading }: Props) {
  return (
    <Tooltip label={label}>
      <ActionIcon
        size={30}
        variant={pressed ? 'light' : 'default'}
        aria-label={label}
        aria-pressed={pressed}
        loading={loading}
        onClick={onClick}
      >
        <Icon size={15} aria-hidden />
      </ActionIcon>
    </Tooltip>
  );
}
