import { Textarea, type TextareaProps, TextInput } from '@mantine/core';
import { useState } from 'react';
import { useWords } from '@/text/words';
import { useText } from './texts';

/**
 * The name in a form that both makes and changes things. Its call would replace whatever has that name, so a new
 * thing's form is `blocked` while the name is taken.
 */
export function useNameField(existing: string | undefined, isTaken: (name: string) => boolean, hint?: string) {
  const t = useText();
  const words = useWords();
  const [typed, setTyped] = useState('');
  const name = existing ?? typed.trim();
  const taken = existing === undefined && isTaken(name);
  const field = existing === undefined && (
    <TextInput
      label={words('name')}
      description={hint}
      required
      data-autofocus
      autoComplete="off"
      value={typed}
      error={taken && t('taken')}
      onChange={({ target }) => setTyped(target.value)}
    />
  );
  return { name, field, blocked: taken || name === '' };
}

/** For {@link useNameField}, where letter case does not tell names apart. */
export const hasName = (things: { name: string }[]) => (name: string) =>
  things.some((thing) => thing.name.toLowerCase() === name.toLowerCase());

/** Unlike a password field it keeps the lines of a pasted key, and browsers do not fill a login into it. */
export function SecretField(props: TextareaProps) {
  return (
    <Textarea
      autosize
      maxRows={4}
      autoComplete="off"
      autoCapitalize="off"
      spellCheck={false}
      {...props}
      classNames={{ input: 'concealed' }}
    />
  );
}
