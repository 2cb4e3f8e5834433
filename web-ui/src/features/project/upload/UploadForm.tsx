import { Button, Group, Progress, Stack, Text } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { useEffect, useRef, useState } from 'react';
import type { Schemas } from '@/api/types';
import { notifyDone } from '@/parts/dialogs';
import { ErrorNote } from '@/parts/ErrorNote';
import { FileDrop } from '@/parts/FileDrop';
import { Reason } from '@/status/Reason';
import { formatBytes } from '@/text/bytes';
import { useWords } from '@/text/words';
import { Problems } from './Problems';
import { problemsIn, sendZip } from './sendZip';
import { useText } from './texts';

/** The problems with the lines that they are about. If the browser cannot unpack the zip they stand alone. */
function QuotedProblems({ zip, problems }: { zip: File; problems: Schemas['Problem'][] }) {
  const [sources, setSources] = useState<Map<string, string[]>>();
  useEffect(() => {
    const files = problems.map(({ file }) => file);
    import('./sources').then(({ sourcesIn }) => sourcesIn(zip, files)).then(setSources, () => setSources(undefined));
  }, [zip, problems]);
  return <Problems problems={problems} sources={sources} />;
}

function Sending({ sent, size }: { sent: number; size: number }) {
  const t = useText();
  const label = sent < size ? t('sending', { sent: formatBytes(sent), size: formatBytes(size) }) : t('checking');
  return (
    <Stack gap={4}>
      <Progress value={size ? (100 * sent) / size : 100} animated={sent >= size} aria-label={label} />
      <Text size="xs" c="dimmed">
        {label}
      </Text>
    </Stack>
  );
}

export function UploadForm({ project, dropped, close }: { project: string; dropped?: File; close: () => void }) {
  const t = useText();
  const words = useWords();
  const [zip, setZip] = useState(dropped);
  const [sent, setSent] = useState(0);
  const sending = useRef<AbortController>(null);
  useEffect(() => () => sending.current?.abort(), []);
  const upload = useMutation({
    mutationFn(file: File) {
      setSent(0);
      sending.current = new AbortController();
      return sendZip(project, file, setSent, sending.current.signal);
    },
    onSuccess({ version, warnings }) {
      if (warnings.length === 0) {
        notifyDone(t('done', { version: version.number }));
        close();
      }
    },
    // A browser cannot read a file again once it has been put right on disk, so it has to be chosen anew.
    onError: (failure) => problemsIn(failure).length > 0 && setZip(undefined),
  });
  const problems = upload.data?.warnings ?? problemsIn(upload.error);
  const errors = problems.filter(({ severity }) => severity === 'ERROR').length;

  function choose(file: File | undefined) {
    upload.reset();
    setZip(file);
  }

  return (
    <Stack>
      {!upload.data && (
        <FileDrop label={t('choose')} hint={t('effect')} file={zip} disabled={upload.isPending} onChange={choose} />
      )}
      {upload.isPending && <Sending sent={sent} size={upload.variables.size} />}
      {errors > 0 ? (
        <ErrorNote error={new Error(t('refused', { count: errors }))} />
      ) : (
        <ErrorNote error={upload.error} />
      )}
      {upload.data && (
        <div role="status">
          <Reason tone="good">{t('done', { version: upload.data.version.number })}</Reason>
        </div>
      )}
      {upload.variables && problems.length > 0 && <QuotedProblems zip={upload.variables} problems={problems} />}
      <Group justify="flex-end" gap="xs">
        <Button variant="default" onClick={close}>
          {words(upload.data ? 'close' : 'cancel')}
        </Button>
        {!upload.data && (
          <Button disabled={!zip} loading={upload.isPending} onClick={() => zip && upload.mutate(zip)}>
            {t('upload')}
          </Button>
        )}
      </Group>
    </Stack>
  );
}
