import { CloseButton, TextInput } from '@mantine/core';
import { Search } from 'lucide-react';
import { useState } from 'react';
import { useText } from './texts';

/** Searches on Enter, not on each key: a search may read gigabytes. */
export function SearchBox({
  label,
  wanted,
  onSearch,
}: {
  label: string;
  wanted: string;
  onSearch: (text: string) => void;
}) {
  const t = useText();
  const [draft, setDraft] = useState({ of: wanted, text: wanted });
  const typed = draft.of === wanted ? draft.text : wanted;
  function search(text: string) {
    setDraft({ of: text, text });
    onSearch(text);
  }
  return (
    <form
      role="search"
      aria-label={label}
      style={{ flex: 1 }}
      onSubmit={(event) => {
        event.preventDefault();
        search(typed);
      }}
    >
      <TextInput
        size="xs"
        enterKeyHint="search"
        aria-label={label}
        placeholder={label}
        leftSection={<Search size={14} />}
        rightSection={typed && <CloseButton size="sm" aria-label={t('endSearch')} onClick={() => search('')} />}
        value={typed}
        onChange={(event) => setDraft({ of: wanted, text: event.target.value })}
      />
    </form>
  );
}
