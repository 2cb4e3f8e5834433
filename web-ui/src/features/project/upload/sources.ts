import { strFromU8, unzipSync } from 'fflate';
import { linesOf } from '../files/Source';

const mostBytes = 64 << 20;
const mostPerFile = 1 << 20;

/** The lines of some of a zip's files, by path. A refused zip is not stored, so only the browser can quote it. */
export async function sourcesIn(zip: File, paths: string[]) {
  if (zip.size > mostBytes) {
    return new Map<string, string[]>();
  }
  const files = unzipSync(new Uint8Array(await zip.arrayBuffer()), {
    filter: ({ name, originalSize }) => paths.includes(name) && originalSize <= mostPerFile,
  });
  return new Map(Object.entries(files).map(([path, bytes]) => [path, linesOf(strFromU8(bytes))]));
}
