import { Group, Stack, Text } from '@mantine/core';
import { TriangleAlert, X } from 'lucide-react';
import type { Schemas } from '@/api/types';
import { TextLink } from '@/parts/links';
import { ToneBadge } from '@/status/StatusBadge';
import { Source } from '../files/Source';
import { useText } from './texts';

type Problem = Schemas['Problem'];

const looks = { ERROR: { tone: 'bad', icon: X }, WARNING: { tone: 'warning', icon: TriangleAlert } } as const;
const linesAround = 2;

interface Props {
  problems: Problem[];
  /** The lines of the files, as far as they are known. */
  sources?: Map<string, string[]>;
  linkTo?: (problem: Problem) => string;
}

export function Problems({ problems, sources, linkTo }: Props) {
  const t = useText();
  return (
    <Stack component="ul" aria-label={t('problems')} m={0} p={0} fz="sm">
      {problems.map((problem, index) => {
        const { severity, file, line, what, fix } = problem;
        const place = line ? `${file}:${line}` : file;
        const first = Math.max(1, line - linesAround);
        const lines = line ? sources?.get(file)?.slice(first - 1, line + linesAround) : undefined;
        return (
          <Stack component="li" key={index} gap={4} className="prose">
            <Group gap={8}>
              <ToneBadge {...looks[severity]}>{t(severity)}</ToneBadge>
              <Text span inherit ff="monospace" fw={600}>
                {linkTo && file ? <TextLink to={linkTo(problem)}>{place}</TextLink> : place}
              </Text>
            </Group>
            <div>{what}</div>
            <div>
              <b>{t('fix')}</b> {fix}
            </div>
            {lines && <Source label={place} lines={lines} first={first} marked={line} tone={looks[severity].tone} />}
          </Stack>
        );
      })}
    </Stack>
  );
}
