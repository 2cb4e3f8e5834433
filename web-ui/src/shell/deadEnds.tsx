import { Button } from '@mantine/core';
import { Compass, Unplug } from 'lucide-react';
import { useRouteError } from 'react-router';
import { Empty } from '@/parts/Empty';
import { ErrorNote } from '@/parts/ErrorNote';
import { useText } from './texts';

export function NotFound() {
  const t = useText();
  return <Empty icon={Compass} title={t('notFound')} hint={t('notFoundHint')} />;
}

export function Crashed() {
  const t = useText();
  return (
    <Empty icon={Unplug} title={t('crashed')} hint={t('crashedHint')}>
      <ErrorNote error={useRouteError()} />
      <Button onClick={() => location.reload()}>{t('reload')}</Button>
    </Empty>
  );
}
