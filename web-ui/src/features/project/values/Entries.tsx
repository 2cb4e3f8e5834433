import { MultiSelect, TextInput } from '@mantine/core';
import { type ComponentType, type ReactNode, useState } from 'react';
import { http } from '@/api/client';
import type { Schemas } from '@/api/types';
import { DeleteButton, EditButton, NewButton } from '@/parts/buttons';
import { Named, Tags, useActionsColumn } from '@/parts/cells';
import type { Column } from '@/parts/DataTable';
import { Empty } from '@/parts/Empty';
import { useNameField } from '@/parts/fields';
import { Loaded, type Query } from '@/parts/Loaded';
import { LongTable } from '@/parts/LongTable';
import { Section } from '@/parts/Section';
import { useCan, useProjectsWith } from '@/session/access';
import { useWords } from '@/text/words';
import { RelativeTime } from '@/time/Time';
import { useText } from './texts';

/** What variables, secrets and connections have in common. */
type Entry = Schemas['SecretView'];

export interface FormProps<Row> {
  project: string;
  existing?: Row;
  /** The names of the project's own. */
  taken: string[];
  close: () => void;
}

/** The fields of every sort's form, and their part of its call. */
export function useEntryFields({ project, existing, taken }: FormProps<Entry>) {
  const t = useText();
  const words = useWords();
  const { name, field, blocked } = useNameField(existing?.name, (typed) => taken.includes(typed), t('nameHint'));
  const [body, setBody] = useState({
    description: existing?.description ?? '',
    sharedWith: existing?.sharedWith ?? [],
  });
  const writable = useProjectsWith('WRITE').data ?? [];
  const others = [...new Set([...writable, ...(existing?.sharedWith ?? [])])].filter((other) => other !== project);
  const lastFields = (
    <>
      <TextInput
        label={words('description')}
        value={body.description}
        onChange={({ target }) => setBody({ ...body, description: target.value })}
      />
      {others.length > 0 && (
        <MultiSelect
          label={t('sharedWith')}
          description={t('sharedWithHint')}
          searchable
          limit={50}
          data={others}
          value={body.sharedWith}
          onChange={(sharedWith) => setBody({ ...body, sharedWith })}
        />
      )}
    </>
  );
  return { nameField: field, lastFields, blocked, params: { path: { project, name } }, body };
}

interface Props<Row> {
  project: string;
  sort: 'variables' | 'secrets' | 'connections';
  query: Query<Row[]>;
  /** What it holds. */
  column: Column<Row>;
  Form: ComponentType<FormProps<Row>>;
  /** Further buttons, which an entry that another project shares has too. */
  uses?: (row: Row) => ReactNode;
}

export function Entries<Row extends Entry>({ project, sort, query, column, Form, uses }: Props<Row>) {
  const t = useText();
  const words = useWords();
  const actions = useActionsColumn();
  const mayWrite = useCan(project)('WRITE');
  const isOwn = (row: Row) => row.project === project;
  const taken = query.data?.filter(isOwn).map(({ name }) => name);
  const form = (existing?: Row) => (close: () => void) => (
    <Form {...{ project, existing, close }} taken={taken ?? []} />
  );
  const buttons = (row: Row) => (
    <>
      {uses?.(row)}
      {isOwn(row) && (
        <>
          <EditButton name={row.name} form={form(row)} size="lg" />
          <DeleteButton
            name={row.name}
            effect={
              row.sharedWith.length
                ? t('deleteSharedEffect', { projects: row.sharedWith.join(', ') })
                : t('deleteEffect')
            }
            run={() =>
              http.DELETE(`/api/v1/projects/{project}/${sort}/{name}`, {
                params: { path: { project, name: row.name } },
              })
            }
          />
        </>
      )}
    </>
  );
  return (
    <Section
      title={t(sort)}
      about={t(`${sort}Hint`)}
      actions={mayWrite && taken && <NewButton quiet label={t(`${sort}New`)} form={form()} size="lg" />}
    >
      <Loaded query={query}>
        {(rows) => (
          <LongTable
            label={t(sort)}
            rows={rows}
            rowKey={(row) => `${row.project}/${row.name}`}
            empty={<Empty title={t(`${sort}None`)} />}
            columns={[
              { title: words('name'), cell: (row) => <Named name={row.name} about={row.description} /> },
              column,
              {
                title: t('sharing'),
                minor: true,
                cell: (row) => (isOwn(row) ? <Tags names={row.sharedWith} /> : t('sharedBy', { project: row.project })),
              },
              {
                title: words('changed'),
                minor: true,
                cell: (row) => <Named name={row.updatedBy} about={<RelativeTime value={row.updatedAt} />} />,
              },
              ...actions(mayWrite, buttons),
            ]}
          />
        )}
      </Loaded>
    </Section>
  );
}
