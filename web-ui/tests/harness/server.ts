import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

async function freePort() {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), 'close');
  return port;
}

/** Starts the checkout's own server for all the tests, unless TEST_SERVER_URL names one that is kept for testing. */
export default async function startServer() {
  if (process.env.TEST_SERVER_URL) {
    return;
  }
  const port = await freePort();
  const scratch = await mkdtemp(join(tmpdir(), 'sluice-ui-'));
  const url = `http://127.0.0.1:${port}`;
  Object.assign(process.env, { TEST_SERVER_URL: url, TEST_SCRATCH: scratch, SLUICE_ADMIN_PASSWORD: randomUUID() });

  const sluice = fileURLToPath(new URL('../../../sluice', import.meta.url));
  const server = spawn(
    sluice,
    ['server', '--port', String(port), '--data', join(scratch, 'data'), '--trust-all-users'],
    {
      stdio: ['ignore', 'pipe', 'inherit'],
    },
  );
  const exit = once(server, 'exit');
  await new Promise<void>((ready, failed) => {
    let output = '';
    server.stdout.on('data', (chunk: Buffer) => {
      output += chunk.toString();
      if (output.includes(url)) {
        ready();
      }
    });
    void exit.then(() => failed(new Error(`The server did not start:\n${output}`)), failed);
  });

  return async () => {
    server.kill();
    await exit;
    await rm(scratch, { recursive: true, force: true });
  };
}
