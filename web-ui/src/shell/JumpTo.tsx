import { Button, Kbd, Text } from '@mantine/core';
import { Spotlight, spotlight } from '@mantine/spotlight';
import { FolderTree, Hash, type LucideIcon, Search, Workflow } from 'lucide-react';
import { type KeyboardEvent, useState } from 'react';
import { useNavigate } from 'react-router';
import { api } from '@/api/client';
import { paths } from '@/paths';
import { useWords } from '@/text/words';
import { useMenus } from './menus';
import { useText } from './texts';

interface Place {
  label: string;
  kind: string;
  to: string;
  icon: LucideIcon;
}

const mostShown = 12;

/** A run by its number, then pages, projects and flows by their names. */
function usePlaces(typed: string): { places: Place[]; searching: boolean } {
  const t = useText();
  const words = useWords();
  const menus = useMenus();
  const text = typed.trim();
  const hits = api.useQuery(
    'get',
    '/api/v1/search',
    { params: { query: { text, limit: mostShown } } },
    { enabled: text !== '' },
  );
  const pages = [...menus.main, ...menus.admin]
    .filter(({ label }) => label.toLowerCase().includes(text.toLowerCase()))
    .map((page) => ({ ...page, kind: t('page') }));
  const found = (hits.data ?? []).map(({ project, flow }) =>
    flow == null
      ? { label: project, kind: words('project'), to: paths.project(project), icon: FolderTree }
      : { label: `${project} / ${flow}`, kind: words('flow'), to: paths.flow(project, flow), icon: Workflow },
  );
  const id = Number(/^#?(\d{1,15})$/.exec(text)?.[1]);
  const run = id ? [{ label: words('runNumber', { id }), kind: words('run'), to: paths.run(id), icon: Hash }] : [];
  return { places: [...run, ...pages, ...found], searching: hits.isLoading };
}

export function JumpTo() {
  const t = useText();
  const navigate = useNavigate();
  const [typed, setTyped] = useState('');
  const { places, searching } = usePlaces(typed);

  // The library highlights the first result on each key. If the results came after the last key, none is highlighted.
  function takeFirstUnlessOneIsChosen({ key, nativeEvent, currentTarget }: KeyboardEvent<HTMLElement>) {
    const results = currentTarget.closest('[role=dialog]');
    if (key === 'Enter' && !nativeEvent.isComposing && !results?.querySelector('[data-selected]')) {
      results?.querySelector<HTMLElement>('[data-action]')?.click();
    }
  }

  return (
    <>
      <Button variant="default" size="xs" fw={400} c="dimmed" onClick={spotlight.open} aria-label={t('jump')}>
        <Search size={15} />
        <Text span inherit visibleFrom="xs" ml={8} mr="lg">
          {t('jump')}
        </Text>
        <Kbd size="xs" visibleFrom="xs">
          /
        </Kbd>
      </Button>
      <Spotlight
        shortcut={['mod + K', '/']}
        query={typed}
        onQueryChange={setTyped}
        filter={(_, actions) => actions}
        limit={mostShown}
        nothingFound={searching ? undefined : t('jumpNothing')}
        searchProps={{
          onKeyDown: takeFirstUnlessOneIsChosen,
          placeholder: t('jumpHint'),
          'aria-label': t('jump'),
          leftSection: <Search size={18} />,
        }}
        attributes={{ content: { 'aria-label': t('jump') } }}
        actions={places.map(({ label, kind, to, icon: Icon }) => ({
          id: to,
          label,
          leftSection: <Icon size={18} />,
          rightSection: <Text size="xs">{kind}</Text>,
          onClick: () => void navigate(to),
        }))}
      />
    </>
  );
}
