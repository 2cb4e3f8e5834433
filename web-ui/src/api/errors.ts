import type { Schemas } from './types';

type Reply = Schemas['ErrorReply'];

/** A refusal by the server, or a failure to reach it. `reply` has any further fields, such as an upload's problems. */
export class ApiError extends Error {
  readonly status: number;
  readonly code: Reply['code'] | undefined;
  readonly reply: Partial<Reply>;

  /** @param status 0 if there was no reply */
  constructor(status: number, reply: Partial<Reply> = {}) {
    super(reply.detail ?? `HTTP ${status}`);
    this.status = status;
    this.code = reply.code;
    this.reply = reply;
  }

  /** Whether the same call may work in a moment. */
  get passing() {
    return this.status === 0 || this.status >= 500;
  }
}

/** Like `fetch`, but anything other than success is thrown as an {@link ApiError}. */
export async function fetchOk(request: Request): Promise<Response> {
  const response = await fetch(request).catch((failure: unknown) => {
    throw request.signal.aborted ? failure : new ApiError(0);
  });
  if (!response.ok) {
    // A proxy on the way answers with a page of its own.
    throw new ApiError(response.status, (await response.json().catch(() => ({}))) as Partial<Reply>);
  }
  return response;
}
