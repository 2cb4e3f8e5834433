import { NativeSelect } from '@mantine/core';
import { api } from '@/api/client';
import { useText } from './texts';

interface Props {
  project: string;
  name: string;
  value: string;
  onChange: (version: string) => void;
}

/** The numbers of the versions that are kept, newest first. */
export function useVersionNumbers(project: string) {
  const { data } = api.useQuery('get', '/api/v1/projects/{project}/versions', {
    params: { path: { project }, query: { limit: 1000 } },
  });
  return data?.items.map(({ number }) => number) ?? [];
}

export function VersionSelect({ project, name, value, onChange }: Props) {
  const t = useText();
  const versions = new Set([...useVersionNumbers(project).map(String), value]);
  return (
    <NativeSelect
      aria-label={name}
      data={[...versions].map((version) => ({ value: version, label: t('version', { version }) }))}
      value={value}
      onChange={({ target }) => onChange(target.value)}
    />
  );
}
