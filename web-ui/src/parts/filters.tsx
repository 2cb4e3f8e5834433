import { Button, MultiSelect, Select, type SelectProps, TextInput, type TextInputProps } from '@mantine/core';
import { useDebouncedCallback } from '@mantine/hooks';
import { type ReactNode, useState } from 'react';
import { useSearchParams } from 'react-router';
import { type Permission, useProjectsWith } from '@/session/access';
import { useWords } from '@/text/words';
import classes from './filters.module.css';
import { including } from './including';
import { useText } from './texts';
import { useChangeSearch, useSearchParam } from './useSearchParam';

/** A row of filters that keep their values in the address. `names` are those that its button clears. */
export function Filters({ names, children }: { names: readonly string[]; children: ReactNode }) {
  const t = useText();
  const change = useChangeSearch();
  return (
    <div role="search" aria-label={t('filters')} className={classes.filters}>
      {children}
      {useIsFiltered(names) && (
        <Button variant="subtle" onClick={() => change(Object.fromEntries(names.map((name) => [name, null])))}>
          {t('clearFilters')}
        </Button>
      )}
    </div>
  );
}

export function useIsFiltered(names: readonly string[]) {
  const [params] = useSearchParams();
  return names.some((name) => params.get(name));
}

/** Changes the address when typing pauses. */
export function TextFilter({ name, ...look }: TextInputProps & { name: string }) {
  const [value, setValue] = useSearchParam(name);
  const [typed, setTyped] = useState<string>();
  const settle = useDebouncedCallback(setValue, 250);
  return (
    <TextInput
      {...look}
      value={typed ?? value ?? ''}
      onChange={({ target }) => {
        setTyped(target.value);
        settle(target.validity.valid ? target.value.trim() : null);
      }}
      onBlur={() => {
        settle.flush();
        setTyped(undefined);
      }}
    />
  );
}

/** While its year is being typed, a day lies outside these bounds. */
export const dayInput = { type: 'date', min: '1970-01-01', max: '2199-12-31' };

/** Those of `choices` that the address names, with commas between them. */
export function useChoices<Choice extends string>(name: string, choices: readonly Choice[]) {
  const named = useSearchParam(name)[0]?.toUpperCase().split(',');
  return choices.filter((choice) => named?.includes(choice));
}

interface ChoiceProps<Choice> {
  name: string;
  label: string;
  choices: readonly Choice[];
  nameOf: (choice: Choice) => string;
}

export function ChoiceFilter<Choice extends string>({ name, label, choices, nameOf }: ChoiceProps<Choice>) {
  const t = useText();
  const [, setValue] = useSearchParam(name);
  const chosen = useChoices(name, choices);
  return (
    <MultiSelect
      label={label}
      placeholder={chosen.length ? undefined : t('any')}
      data={choices.map((value) => ({ value, label: nameOf(value) }))}
      value={chosen}
      onChange={(values) => setValue(values.join(','))}
    />
  );
}

/** Offers the projects in which the user holds a permission. */
export function ProjectSelect({ needs, value, ...select }: SelectProps & { needs: Permission }) {
  const t = useText();
  const names = useProjectsWith(needs).data ?? [];
  return (
    <Select
      label={useWords()('project')}
      searchable
      limit={100}
      nothingFoundMessage={t('noProject')}
      {...select}
      data={including(names, value)}
      value={value || null}
    />
  );
}

/** Keeps `project` in the address. A `flow` there belongs to the project before, and goes. */
export function ProjectFilter({ unlabelled }: { unlabelled?: boolean }) {
  const t = useText();
  const label = useWords()('project');
  const [project] = useSearchParam('project');
  const change = useChangeSearch();
  return (
    <ProjectSelect
      {...(unlabelled && { label: null, 'aria-label': label })}
      needs="READ"
      placeholder={t('allProjects')}
      clearable
      value={project}
      onChange={(chosen) => change({ project: chosen, flow: null })}
    />
  );
}
