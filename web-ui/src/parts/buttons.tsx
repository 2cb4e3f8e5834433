import { Button } from '@mantine/core';
import { Pencil, Plus, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { useWords } from '@/text/words';
import { confirm, openDialog } from './dialogs';
import { IconButton } from './IconButton';
import { useText } from './texts';

interface Opener {
  form: (close: () => void) => ReactNode;
  size?: string;
}

/** Opens the dialog that makes something. `label` is also the dialog's title. */
export function NewButton({ label, form, size, quiet }: Opener & { label: string; quiet?: boolean }) {
  return (
    <Button
      variant={quiet ? 'default' : undefined}
      leftSection={<Plus size={15} />}
      onClick={() => openDialog(label, form, size)}
    >
      {label}
    </Button>
  );
}

export function EditButton({ name, form, size }: Opener & { name: string }) {
  const label = useText()('edit', { name });
  return <IconButton label={label} icon={Pencil} onClick={() => openDialog(label, form, size)} />;
}

/** Deletes something, after saying what follows from that. */
export function DeleteButton({ name, effect, run }: { name: string; effect: string; run: () => Promise<unknown> }) {
  const title = useText()('delete', { name });
  const action = useWords()('delete');
  return (
    <IconButton
      label={title}
      icon={Trash2}
      onClick={() => confirm({ title, body: effect, action, danger: true, run })}
    />
  );
}
