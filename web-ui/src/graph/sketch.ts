import type { FlowNode } from './Hierarchy';

/** For tests: nodes from lines such as `sub:load < extract clean`. */
export function sketch(...lines: string[]): FlowNode[] {
  return lines.map((line) => {
    const [path = '', , ...dependsOn] = line.split(' ');
    const steps = path.split(':');
    return { path, name: steps.pop() ?? '', container: steps.join(':') || null, type: 'command', dependsOn };
  });
}
