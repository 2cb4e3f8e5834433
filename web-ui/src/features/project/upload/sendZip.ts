import { ApiError } from '@/api/errors';
import type { Schemas } from '@/api/types';
import { freshToken } from '@/session/session';

/** Uploads a new version. It does not use `fetch`, which cannot tell how much has been sent. */
export async function sendZip(project: string, zip: File, onProgress: (sent: number) => void, signal: AbortSignal) {
  const token = await freshToken();
  signal.throwIfAborted();
  const request = new XMLHttpRequest();
  const query = new URLSearchParams({ fileName: zip.name }).toString();
  request.open('POST', `/api/v1/projects/${encodeURIComponent(project)}/versions?${query}`);
  request.setRequestHeader('Authorization', `Bearer ${token}`);
  request.setRequestHeader('Content-Type', 'application/zip');
  request.responseType = 'json';
  request.upload.onprogress = ({ loaded }) => onProgress(loaded);
  signal.onabort = () => request.abort();
  await new Promise((ended) => {
    request.onloadend = ended;
    request.send(zip);
  });
  if (request.status !== 201) {
    throw new ApiError(request.status, (request.response as ApiError['reply'] | null) ?? {});
  }
  return request.response as Schemas['VersionReport'];
}

/** The faults for which a project was refused. None if the failure is of another sort. */
export function problemsIn(failure: unknown) {
  return (failure instanceof ApiError && (failure.reply as { problems?: Schemas['Problem'][] }).problems) || [];
}
