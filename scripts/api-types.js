// Writes the API types of the client library and the console from the built server's OpenAPI document. With --check,
// fails if they are stale.
import 'reflect-metadata';
import { readFileSync, writeFileSync } from 'node:fs';
import { NestFactory } from '@nestjs/core';
import openapiTS, { astToString } from 'openapi-typescript';
import { AppModule } from '../dist/apps/api/src/app.module.js';
import { describeApi } from '../dist/apps/api/src/openapi.js';

const FILE = new URL('../libs/client/src/api-schema.ts', import.meta.url);

// A preview finds the routes without starting any service, so it needs no database.
const app = await NestFactory.create(AppModule.on({}), { preview: true, logger: false, abortOnError: false });
const document = JSON.parse(JSON.stringify(describeApi(app, 'http://localhost')));
// These name controllers, and the types should change only when the API does.
for (const operation of Object.values(document.paths).flatMap(Object.values)) delete operation.operationId;
const types = astToString(await openapiTS(document, { alphabetize: true, defaultNonNullable: false }));
const source = `// Generated from the OpenAPI document by \`npm run api:types\`.\n${types}`;

if (!process.argv.includes('--check')) {
  writeFileSync(FILE, source);
} else if (readFileSync(FILE, 'utf8') !== source) {
  console.error('The API types are stale. Run "npm run api:types".');
  process.exit(1);
}
