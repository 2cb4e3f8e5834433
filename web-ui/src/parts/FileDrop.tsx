import { Dropzone } from '@mantine/dropzone';
import '@mantine/dropzone/styles.layer.css';
import { FileCheck, FileUp } from 'lucide-react';
import { formatBytes } from '@/text/bytes';
import { Empty } from './Empty';
import { useText } from './texts';

interface Props {
  /** What to drop. */
  label: string;
  hint?: string;
  file: File | undefined;
  disabled?: boolean;
  onChange: (file: File | undefined) => void;
}

/** Takes one file, dropped or chosen. */
export function FileDrop({ label, hint, file, disabled, onChange }: Props) {
  const t = useText();
  return (
    <Dropzone
      p={0}
      multiple={false}
      disabled={disabled}
      data-autofocus
      inputProps={{ 'aria-label': label }}
      onDrop={([dropped]) => onChange(dropped)}
    >
      {file ? (
        <Empty icon={FileCheck} title={file.name} hint={t('anotherFile', { size: formatBytes(file.size) })} />
      ) : (
        <Empty icon={FileUp} title={label} hint={hint} />
      )}
    </Dropzone>
  );
}
