const units = ['B', 'KiB', 'MiB', 'GiB'];

export function formatBytes(bytes: number) {
  const power = Math.max(0, Math.min(units.length - 1, Math.floor(Math.log2(bytes) / 10)));
  return `${Number((bytes / 1024 ** power).toFixed(power && 1))} ${units[power] ?? ''}`;
}
