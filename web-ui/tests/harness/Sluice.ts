import { expect } from '@playwright/test';
import { strToU8, zipSync } from 'fflate';
import { randomBytes } from 'node:crypto';
import createClient, { type Client } from 'openapi-fetch';
import type { paths } from '@/api/schema';
import type { Schemas, Status } from '@/api/types';

export const serverUrl = () => process.env.TEST_SERVER_URL ?? '';
export const admin = () => ({ username: 'admin', password: process.env.SLUICE_ADMIN_PASSWORD ?? '' });

/** All tests share one server, so each names its things apart. */
export const unique = (name: string) => `${name}-${randomBytes(3).toString('hex')}`;

export type Files = Record<string, string>;

export function zipOf(files: Files) {
  return Buffer.from(zipSync(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, strToU8(text)]))));
}

/** The files of a project that has these flows, given as YAML. */
export function flowFiles(flows: Record<string, string>): Files {
  const entries = Object.entries(flows).map(([name, yaml]) => [`${name}.flow`, yaml] as const);
  return { 'flows.project': 'azkaban-flow-version: 2.0\n', ...Object.fromEntries(entries) };
}

export async function bodyOf<Body>(call: Promise<{ data?: Body }>) {
  return (await call).data as Body;
}

function clientWith(headers: Record<string, string>) {
  const client = createClient<paths>({ baseUrl: serverUrl(), headers });
  client.use({
    async onResponse({ request, response }) {
      if (!response.ok) {
        throw new Error(`${request.method} ${request.url} gave ${response.status}: ${await response.text()}`);
      }
    },
  });
  return client;
}

/** The REST API as the admin, to set a scene and to check what the pages did. */
export class Sluice {
  readonly http: Client<paths>;
  /** Those whose runs are killed when the test ends. Add any that it makes by other means than `deploy`. */
  readonly projects: string[] = [];

  private constructor(token: string) {
    this.http = clientWith({ Authorization: `Bearer ${token}` });
  }

  static async connect() {
    return new Sluice((await bodyOf(clientWith({}).POST('/api/v1/login', { body: admin() }))).token);
  }

  /** Makes a project of these files, and gives its name. */
  async deploy(files: Files, project = unique('project'), description = '') {
    await this.http.POST('/api/v1/projects', { body: { name: project, description } });
    this.projects.push(project);
    await this.upload(project, files);
    return project;
  }

  async upload(project: string, files: Files) {
    await this.http.POST('/api/v1/projects/{project}/versions', {
      params: { path: { project } },
      headers: { 'Content-Type': 'application/zip' },
      body: '',
      bodySerializer: () => zipOf(files),
    });
  }

  /** Makes a user who holds these permissions in each project, and gives what they log in with. */
  async newUser(name: string, grants: Record<string, Schemas['Grant']['permissions']> = {}) {
    const password = randomBytes(12).toString('hex');
    await this.http.POST('/api/v1/users', { body: { name, password } });
    for (const [project, permissions] of Object.entries(grants)) {
      await this.http.PUT('/api/v1/projects/{project}/grants', {
        params: { path: { project } },
        body: { kind: 'USER', name, permissions },
      });
    }
    return { username: name, password };
  }

  async submit(body: Schemas['RunRequest']) {
    return (await bodyOf(this.http.POST('/api/v1/runs', { body }))).id;
  }

  async schedule(body: Schemas['ScheduleRequest']) {
    return (await bodyOf(this.http.PUT('/api/v1/schedules', { body }))).id;
  }

  run(id: number) {
    return bodyOf(this.http.GET('/api/v1/runs/{id}', { params: { path: { id } } }));
  }

  nodes(id: number) {
    return bodyOf(this.http.GET('/api/v1/runs/{id}/nodes', { params: { path: { id } } }));
  }

  /** Waits for the run, or one of its jobs, to have a status. */
  async until(id: number, status: Status, job?: string) {
    const read = async () => (job ? (await this.nodes(id)).find(({ path }) => path === job) : this.run(id));
    await expect.poll(async () => (await read())?.status).toBe(status);
  }

  /** Jobs outlive the server, so no test may leave one running, or an interval that starts more. */
  async killRuns() {
    for (const project of this.projects) {
      const schedules = await bodyOf(this.http.GET('/api/v1/schedules', { params: { query: { project } } }));
      for (const { id } of schedules.items.filter(({ timing }) => timing.every)) {
        await this.http.POST('/api/v1/schedules/{id}/pause', { params: { path: { id } } });
      }
      const params = { query: { project, unfinished: true, limit: 1000 } };
      const killUnfinished = async () => {
        const { items } = await bodyOf(this.http.GET('/api/v1/runs', { params }));
        await Promise.allSettled(
          items.map(({ id }) => this.http.POST('/api/v1/runs/{id}/kill', { params: { path: { id } } })),
        );
        return items;
      };
      await expect.poll(killUnfinished).toEqual([]);
    }
  }
}
