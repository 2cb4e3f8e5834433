import { Alert, Button, Group } from '@mantine/core';
import { CircleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { ApiError } from '@/api/errors';
import { useText } from './texts';

/** What went wrong, in the server's words. Shows nothing if there is no error. */
export function ErrorNote({ error, retry, children }: { error: unknown; retry?: () => void; children?: ReactNode }) {
  const t = useText();
  if (!(error instanceof Error)) {
    return null;
  }
  const unanswered = error instanceof ApiError && error.passing && !error.code;
  return (
    <Alert color="red" icon={<CircleAlert size={18} />} p="sm">
      <Group justify="space-between" gap="xs">
        <span className="prose">
          {unanswered ? t('unreachable') : error.message} {children}
        </span>
        {retry && (
          <Button size="compact-sm" variant="default" onClick={retry}>
            {t('tryAgain')}
          </Button>
        )}
      </Group>
    </Alert>
  );
}
