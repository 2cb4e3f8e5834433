import { mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** A node of a flow's `nodes` that runs a bash script. */
export function job(name: string, script: string, dependsOn: string[] = [], more: object = {}) {
  return { name, type: 'shell', dependsOn, config: { script }, ...more };
}

/** A flow's file. JSON is YAML too. */
export const flowOf = (nodes: object[], more: object = {}) => JSON.stringify({ ...more, nodes });

/** Lets a test decide when a job goes on, or whether it fails. */
export function newGate() {
  const file = join(mkdtempSync(join(process.env.TEST_SCRATCH ?? tmpdir(), 'gate-')), 'open');
  const isOpen = `test -e '${file}'`;
  return { isOpen, wait: `until ${isOpen}; do sleep 0.05; done`, open: () => writeFileSync(file, '') };
}
