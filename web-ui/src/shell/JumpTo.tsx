import { Button, Kbd, Text } from '@mantine/core';
import { Spotlight, spotlight } from '@mantine/spotlight';
import { useQueries } from '@tanstack/react-query';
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

/** Pages, projects, flows that ran lately, the flows of the best-fitting projects, and a run by its number. */
function usePlaces(typed: string, enabled: boolean): Place[] {
  const t = useText();
  const words = useWords();
  const menus = useMenus();
  const terms = typed
    .toLowerCase()
    .split(/[\s/]+/)
    .filter(Boolean);
  const fits = (name: string) => terms.every((term) => name.toLowerCase().includes(term));

  const options = { enabled, staleTime: 10_000 };
  const projects = api.useQuery('get', '/api/v1/projects', { params: { query: { limit: 1000 } } }, options);
  const runs = api.useQuery('get', '/api/v1/runs', { params: { query: { limit: 200 } } }, options);
  const names = projects.data?.items.map((project) => project.name) ?? [];
  const likely = names.filter((name) => terms[0] && name.toLowerCase().includes(terms[0])).slice(0, 3);
  const flowsOfLikely = useQueries({
    queries: likely.map((project) =>
      api.queryOptions('get', '/api/v1/projects/{project}/flows', { params: { path: { project } } }, options),
    ),
  });
  const flows = [
    ...likely.flatMap((project, index) => flowsOfLikely[index]?.data?.map(({ id }) => ({ project, flow: id })) ?? []),
    ...(runs.data?.items ?? []),
  ];

  const named = [
    ...[...menus.main, ...menus.admin].map((page) => ({ ...page, kind: t('page') })),
    ...names.map((name) => ({ label: name, kind: words('project'), to: paths.project(name), icon: FolderTree })),
    ...flows.map(({ project, flow }) => ({
      label: `${project} / ${flow}`,
      kind: words('flow'),
      to: paths.flow(project, flow),
      icon: Workflow,
    })),
  ].filter((place) => fits(place.label));
  const id = Number(/^#?(\d{1,15})$/.exec(typed.trim())?.[1]);
  const run = id ? [{ label: words('runNumber', { id }), kind: words('run'), to: paths.run(id), icon: Hash }] : [];
  return [...run, ...new Map(named.map((place) => [place.to, place])).values()];
}

export function JumpTo() {
  const t = useText();
  const navigate = useNavigate();
  const [open, setOpen] = useState(false);
  const [typed, setTyped] = useState('');
  const places = usePlaces(typed, open);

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
        onSpotlightOpen={() => setOpen(true)}
        onSpotlightClose={() => setOpen(false)}
        filter={(_, actions) => actions}
        limit={12}
        nothingFound={t('jumpNothing')}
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
