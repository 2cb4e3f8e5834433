import { TextInput, type TextInputProps } from '@mantine/core';
import { useDebouncedCallback } from '@mantine/hooks';
import { Search } from 'lucide-react';
import { useEffect, useRef, useState } from 'react';
import { useSearchParam } from './useSearchParam';

/** A search whose text goes into the address, under `param`, once the user pauses. */
export function SearchField({ param, name, ...look }: { param: string; name: string } & Pick<TextInputProps, 'w'>) {
  const [settled = '', settle] = useSearchParam(param);
  const [typed, setTyped] = useState(settled);
  const sent = useRef(settled);
  const settleSoon = useDebouncedCallback((text: string) => settle((sent.current = text)), 250);
  // A link may change the address too. The field's own change must not undo what has been typed since.
  useEffect(() => {
    if (settled !== sent.current) {
      setTyped((sent.current = settled));
    }
  }, [settled]);
  return (
    <TextInput
      type="search"
      aria-label={name}
      placeholder={name}
      leftSection={<Search size={15} />}
      w={{ base: '100%', xs: 320 }}
      {...look}
      value={typed}
      onChange={({ target }) => {
        setTyped(target.value);
        settleSoon(target.value);
      }}
    />
  );
}
