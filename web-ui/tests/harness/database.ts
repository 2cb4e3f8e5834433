import { readFileSync } from 'node:fs';
import { join } from 'node:path';

function postgresIn(file: string) {
  const scratch = process.env.TEST_SCRATCH;
  if (!scratch) {
    throw new Error("Set TEST_SCRATCH to the folder that holds the test server's data folder, named 'data'.");
  }
  return /^postgres=(.*)$/m.exec(readFileSync(join(scratch, 'data', file), 'utf8'))?.[1] ?? '';
}

/** A connection to the empty database `postgres` of the test server's own PostgreSQL. */
export const spareDatabase = () => ({
  kind: 'jdbc',
  settings: { url: `jdbc:postgresql://127.0.0.1:${postgresIn('ports.properties')}/postgres`, user: 'postgres' },
  secrets: { password: postgresIn('secrets.properties') },
});
