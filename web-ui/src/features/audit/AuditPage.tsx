import { Page } from '@/parts/Page';
import { AuditTrail } from './AuditTrail';
import { useText } from './texts';

export function Component() {
  const t = useText();
  return (
    <Page title={t('title')} about={t('about')}>
      <AuditTrail />
    </Page>
  );
}
