/** The choices of a field, with its present value even if that is no longer, or not yet, among them. */
export const including = (choices: string[], value: string | null | undefined) =>
  value && !choices.includes(value) ? [value, ...choices] : choices;
