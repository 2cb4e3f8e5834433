import { expect, test } from '@playwright/test';
import { readFile } from 'node:fs/promises';
import { apiTypesOf, schemaFile } from '../../scripts/schema.js';
import { serverUrl } from '../harness/Sluice';

test("the API's types are those of the server's OpenAPI document", async () => {
  const advice = 'The API has changed. Start a server, then run `npm run api` in web-ui.';
  expect(await readFile(schemaFile, 'utf8'), advice).toBe(await apiTypesOf(serverUrl()));
});
