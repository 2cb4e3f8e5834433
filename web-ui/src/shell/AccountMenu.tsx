import { Button, Input, Popover, SegmentedControl, Select, Stack, Text, useMantineColorScheme } from '@mantine/core';
import { CircleUser, LogOut } from 'lucide-react';
import { Link, useLocation } from 'react-router';
import { notifyFailure } from '@/parts/dialogs';
import { paths } from '@/paths';
import { useMe } from '@/session/access';
import { logOut } from '@/session/session';
import { type Language, languages, setLanguage, useLanguage } from '@/text/defineTexts';
import { placeOf, setZone, useZone, zones } from '@/time/zone';
import { useText } from './texts';

/** Who is logged in, and how they like things shown. The zone is always in sight, as every time depends on it. */
export function AccountMenu() {
  const t = useText();
  const me = useMe();
  const zone = useZone();
  const language = useLanguage();
  const { colorScheme, setColorScheme } = useMantineColorScheme();
  return (
    <Popover key={useLocation().pathname} position="bottom-end" width={290} shadow="md" trapFocus returnFocus>
      <Popover.Target>
        <Button variant="default" size="xs" leftSection={<CircleUser size={16} />} title={t('settings')}>
          <Text span inherit truncate maw={140} visibleFrom="xs" mr={6}>
            {me.name}
          </Text>
          <Text span inherit c="dimmed" fw={400}>
            {placeOf(zone)}
          </Text>
        </Button>
      </Popover.Target>
      <Popover.Dropdown>
        <Stack gap="sm">
          <Input.Wrapper label={t('theme')} labelElement="div">
            <SegmentedControl
              fullWidth
              aria-label={t('theme')}
              value={colorScheme}
              onChange={setColorScheme}
              data={(['auto', 'light', 'dark'] as const).map((value) => ({ value, label: t(value) }))}
            />
          </Input.Wrapper>
          <Input.Wrapper label={t('language')} labelElement="div">
            <SegmentedControl
              fullWidth
              aria-label={t('language')}
              value={language}
              onChange={setLanguage}
              data={Object.entries(languages).map(([value, label]) => ({ value: value as Language, label }))}
            />
          </Input.Wrapper>
          <Select
            label={t('zone')}
            searchable
            limit={50}
            allowDeselect={false}
            comboboxProps={{ withinPortal: false }}
            data={zones}
            value={zone}
            onChange={(chosen) => setZone(chosen ?? zone)}
          />
          <Button component={Link} to={paths.account} variant="default" leftSection={<CircleUser size={16} />}>
            {t('account')}
          </Button>
          <Button
            variant="default"
            leftSection={<LogOut size={16} />}
            onClick={() => void logOut().catch(notifyFailure)}
          >
            {t('logOut')}
          </Button>
        </Stack>
      </Popover.Dropdown>
    </Popover>
  );
}
