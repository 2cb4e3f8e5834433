import { Button, Group, Stack, VisuallyHidden } from '@mantine/core';
import { randomId } from '@mantine/hooks';
import { modals } from '@mantine/modals';
import { notifications } from '@mantine/notifications';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useWords } from '@/text/words';
import { ErrorNote } from './ErrorNote';

interface Action {
  /** The button's words: a verb, never "OK". */
  action: string;
  danger?: boolean;
  disabled?: boolean;
  /** The dialog stays open, and shows the error, if this fails. */
  run: () => Promise<unknown>;
}

interface FormProps extends Action {
  close: () => void;
  /** A further button, before the main one. */
  other?: ReactNode;
  children?: ReactNode;
}

/** The inside of a dialog that ends in one call: its fields or words, the server's refusal, and the two buttons. */
export function ActionForm(props: FormProps) {
  const { action, danger, disabled, run, close, other, children } = props;
  const words = useWords();
  const call = useMutation({ mutationFn: run, onSuccess: close });
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        event.stopPropagation();
        call.mutate();
      }}
    >
      <Stack fz="sm">
        {children}
        <ErrorNote error={call.error} />
        <Group justify="flex-end" gap="xs">
          <Button variant="default" onClick={close}>
            {words('cancel')}
          </Button>
          {other}
          <Button type="submit" color={danger ? 'red' : undefined} loading={call.isPending} disabled={disabled}>
            {action}
          </Button>
        </Group>
      </Stack>
    </form>
  );
}

/** Opens a dialog, whose content is mostly a component around an {@link ActionForm}. */
export function openDialog(title: string, content: (close: () => void) => ReactNode, size: string | number = 'md') {
  const modalId = randomId();
  modals.open({ modalId, title, size, children: content(() => modals.close(modalId)) });
}

/** Asks before acting. The body says what will be touched. */
export function confirm({ title, body, ...action }: Action & { title: string; body: ReactNode }) {
  openDialog(title, (close) => (
    <ActionForm {...action} close={close}>
      <div className="prose">{body}</div>
    </ActionForm>
  ));
}

function CloseLabel() {
  return <VisuallyHidden>{useWords()('close')}</VisuallyHidden>;
}

const closeButtonProps = { children: <CloseLabel /> };

export function notifyDone(message: ReactNode) {
  notifications.show({ message, color: 'green', closeButtonProps });
}

/** For an action that has no dialog to show its failure in: `{ onError: notifyFailure }`. */
export function notifyFailure(error: unknown) {
  notifications.show({ message: <ErrorNote error={error} />, color: 'red', autoClose: 10_000, closeButtonProps });
}
