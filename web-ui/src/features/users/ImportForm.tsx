import { Button, Checkbox, Group, Stack } from '@mantine/core';
import { useState } from 'react';
import { bodyOf, http } from '@/api/client';
import type { Schemas } from '@/api/types';
import { Tags } from '@/parts/cells';
import { ActionForm, openDialog } from '@/parts/dialogs';
import { Facts } from '@/parts/Facts';
import { FileDrop } from '@/parts/FileDrop';
import { Reason } from '@/status/Reason';
import { useWords } from '@/text/words';
import { useText } from './texts';

function Imported({ report, close }: { report: Schemas['UserImport']; close: () => void }) {
  const t = useText();
  const lists = (['users', 'groups', 'roles', 'kept'] as const).filter((list) => report[list].length > 0);
  return (
    <Stack gap="sm">
      <Facts facts={lists.map((list) => [t(list), <Tags names={report[list]} />])} />
      {report.warnings.length > 0 && <Reason tone="warning">{report.warnings.join('\n')}</Reason>}
      <Group justify="flex-end">
        <Button data-autofocus onClick={close}>
          {useWords()('close')}
        </Button>
      </Group>
    </Stack>
  );
}

export function ImportForm({ close }: { close: () => void }) {
  const t = useText();
  const [file, setFile] = useState<File>();
  const [replace, setReplace] = useState(false);
  async function run() {
    const call = http.POST('/api/v1/users/import', {
      params: { query: { replace } },
      headers: { 'Content-Type': 'application/xml' },
      // The OpenAPI document does not describe a raw body.
      body: (await file?.arrayBuffer()) as never,
      bodySerializer: (bytes) => bytes,
    });
    const report = await bodyOf(call);
    openDialog(t('imported'), (closeReport) => <Imported report={report} close={closeReport} />, 'lg');
  }
  return (
    <ActionForm action={t('import')} disabled={!file} run={run} close={close}>
      <FileDrop label={t('chooseFile')} hint={t('importHint')} file={file} onChange={setFile} />
      <Checkbox
        label={t('replace')}
        description={t('replaceHint')}
        checked={replace}
        onChange={() => setReplace(!replace)}
      />
    </ActionForm>
  );
}
