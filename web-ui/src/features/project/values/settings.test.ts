import { expect, test } from 'vitest';
import { arrange, changeOf, settingsOf } from './settings';

const stored = { settings: { driver: '/opt/db.jar', url: 'jdbc:db://one' }, secrets: ['password', 'property.key'] };
const lines = arrange('jdbc', settingsOf(stored));

test("a kind's usual settings come first, and a change of kind keeps what is in use", () => {
  expect(lines.map(({ key }) => key)).toEqual(['url', 'user', 'password', 'driver', 'property.key']);
  expect(arrange('mine', lines).map(({ key }) => key)).toEqual(['url', 'password', 'driver', 'property.key']);
});

test('an untouched form keeps every write-only setting', () => {
  expect(changeOf(lines, stored.secrets)).toEqual({ settings: stored.settings, secrets: {} });
});

test('a write-only setting is replaced by typing, and removed with its line', () => {
  const changed = lines
    .filter(({ key }) => key !== 'property.key')
    .map((line) => (line.key === 'password' ? { ...line, value: ' new\n' } : line));
  expect(changeOf(changed, stored.secrets).secrets).toEqual({ password: ' new\n', 'property.key': null });
});
