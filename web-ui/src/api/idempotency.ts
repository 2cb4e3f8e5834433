/** A value for the `Idempotency-Key` header. `crypto.randomUUID` is missing on pages served over plain HTTP. */
export function newIdempotencyKey() {
  return crypto.getRandomValues(new Uint32Array(4)).join('-');
}
