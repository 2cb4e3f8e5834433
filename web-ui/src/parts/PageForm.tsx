import { Button, Group, Paper, Stack } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useWords } from '@/text/words';
import { notifyDone } from './dialogs';
import { ErrorNote } from './ErrorNote';
import { useText } from './texts';

interface Props {
  /** The button's words, if not "Save". */
  action?: string;
  disabled?: boolean;
  run: () => Promise<unknown>;
  children: ReactNode;
}

/** A form on the page itself, which ends in one call. */
export function PageForm({ action, disabled, run, children }: Props) {
  const t = useText();
  const words = useWords();
  const call = useMutation({ mutationFn: run, onSuccess: () => notifyDone(t('saved')) });
  return (
    <Paper
      component="form"
      withBorder
      p="md"
      onSubmit={(event) => {
        event.preventDefault();
        call.mutate();
      }}
    >
      <Stack gap="sm">
        {children}
        <ErrorNote error={call.error} />
        <Group>
          <Button type="submit" loading={call.isPending} disabled={disabled}>
            {action ?? words('save')}
          </Button>
        </Group>
      </Stack>
    </Paper>
  );
}
