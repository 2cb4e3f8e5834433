import { Button, CloseButton, Group, MultiSelect, Select, Stack, TagsInput, TextInput } from '@mantine/core';
import { Plus } from 'lucide-react';
import { useState } from 'react';
import type { Schemas } from '@/api/types';
import { useWords } from '@/text/words';
import { useText } from './texts';

type Param = Schemas['Param'];
type Values = Record<string, string>;

/** The server takes a list as JSON or with commas. */
function itemsOf(list: string) {
  try {
    return (JSON.parse(list) as unknown[]).map(String);
  } catch {
    return list.split(',').filter(Boolean);
  }
}

/** An empty field leaves the parameter to its default, which may be a reference that only the run can resolve. */
function DeclaredField({ param, value, onChange }: { param: Param; value: string; onChange: (value: string) => void }) {
  const common = {
    label: param.name,
    description: param.description,
    placeholder: value ? undefined : (param.defaultValue ?? undefined),
    required: param.defaultValue == null && !value,
    withAsterisk: param.defaultValue == null,
  };
  const choices = param.type === 'BOOLEAN' ? ['true', 'false'] : param.choices;
  if (param.type === 'LIST') {
    const list = {
      value: itemsOf(value),
      onChange: (items: string[]) => onChange(items.length ? JSON.stringify(items) : ''),
    };
    return choices.length ? <MultiSelect {...common} {...list} data={choices} /> : <TagsInput {...common} {...list} />;
  }
  if (choices.length) {
    return <Select {...common} data={choices} value={value || null} onChange={(chosen) => onChange(chosen ?? '')} />;
  }
  const input = {
    STRING: {},
    BOOLEAN: {},
    DATE: { type: 'date' },
    INTEGER: { type: 'number', step: 1 },
    NUMBER: { type: 'number', step: 'any' },
  }[param.type];
  const limits = { min: param.min ?? undefined, max: param.max ?? undefined };
  return (
    <TextInput {...common} {...input} {...limits} value={value} onChange={(event) => onChange(event.target.value)} />
  );
}

interface Props {
  declared: Param[];
  values: Values;
  onChange: (values: Values) => void;
}

/** A field for each parameter that the flow declares, and rows for any others. */
export function ParameterFields({ declared, values, onChange }: Props) {
  const t = useText();
  const words = useWords();
  const isDeclared = ([name]: [string, string]) => declared.some((param) => param.name === name);
  const typed = Object.entries(values).filter(isDeclared);
  // Kept apart from `values`, where a row whose name is still empty, or half typed, would have no place of its own.
  const [rows, setRows] = useState(() => Object.entries(values).filter((entry) => !isDeclared(entry)));

  function change(nextTyped: [string, string][], nextRows: [string, string][]) {
    setRows(nextRows);
    const named = nextRows.map(([name, value]) => [name.trim(), value] as const).filter(([name]) => name);
    onChange(Object.fromEntries([...named, ...nextTyped]));
  }

  return (
    <Stack gap="xs">
      {declared.map((param) => (
        <DeclaredField
          key={param.name}
          param={param}
          value={typed.find(([name]) => name === param.name)?.[1] ?? ''}
          onChange={(value) => {
            const others = typed.filter(([name]) => name !== param.name);
            change(value ? [...others, [param.name, value]] : others, rows);
          }}
        />
      ))}
      {rows.map(([name, value], index) => (
        <Group key={index} gap={6} wrap="nowrap">
          <TextInput
            flex={2}
            aria-label={t('parameterName', { number: index + 1 })}
            placeholder={words('name')}
            required={value !== ''}
            value={name}
            onChange={(event) => change(typed, rows.with(index, [event.target.value, value]))}
          />
          <TextInput
            flex={3}
            aria-label={t('parameterValue', { number: index + 1 })}
            placeholder={words('value')}
            value={value}
            onChange={(event) => change(typed, rows.with(index, [name, event.target.value]))}
          />
          <CloseButton aria-label={words('remove')} onClick={() => change(typed, rows.toSpliced(index, 1))} />
        </Group>
      ))}
      <Group>
        <Button
          size="compact-sm"
          variant="subtle"
          leftSection={<Plus size={14} />}
          onClick={() => setRows([...rows, ['', '']])}
        >
          {t('addParameter')}
        </Button>
      </Group>
    </Stack>
  );
}
