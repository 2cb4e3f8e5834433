import { Button, Modal } from '@mantine/core';
import { Dropzone } from '@mantine/dropzone';
import { FileUp, UploadIcon } from 'lucide-react';
import { useState } from 'react';
import { Empty } from '@/parts/Empty';
import { useWords } from '@/text/words';
import { useText } from './texts';
import { UploadForm } from './UploadForm';

/** The button that opens the upload dialog. A file that is dropped anywhere on the page opens it too. */
export function Upload({ project }: { project: string }) {
  const t = useText();
  const words = useWords();
  const [dialog, setDialog] = useState<{ zip?: File }>();
  const close = () => setDialog(undefined);
  const title = t('title', { project });
  return (
    <>
      <Button leftSection={<UploadIcon size={15} />} onClick={() => setDialog({})}>
        {t('upload')}
      </Button>
      <Dropzone.FullScreen
        active={!dialog}
        multiple={false}
        activateOnKeyboard={false}
        inputProps={{ hidden: true }}
        onDrop={([zip]) => setDialog({ zip })}
      >
        <Empty icon={FileUp} title={title} />
      </Dropzone.FullScreen>
      <Modal
        opened={!!dialog}
        onClose={close}
        title={title}
        size="xl"
        closeOnClickOutside={false}
        closeButtonProps={{ 'aria-label': words('close') }}
      >
        {dialog && <UploadForm project={project} dropped={dialog.zip} close={close} />}
      </Modal>
    </>
  );
}
