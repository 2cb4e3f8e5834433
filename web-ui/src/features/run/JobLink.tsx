import { Anchor } from '@mantine/core';
import { useSelectJob } from './selection';

export function JobLink({ path }: { path: string }) {
  const select = useSelectJob();
  return (
    <Anchor component="button" type="button" inherit fw={600} ta="left" className="prose" onClick={() => select(path)}>
      {path}
    </Anchor>
  );
}
