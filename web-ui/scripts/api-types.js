// Writes src/api/schema.d.ts from the OpenAPI document of the server at SLUICE_URL.
import { writeFile } from 'node:fs/promises';
import { apiTypesOf, schemaFile } from './schema.js';

await writeFile(schemaFile, await apiTypesOf(process.env.SLUICE_URL ?? 'http://127.0.0.1:8081'));
