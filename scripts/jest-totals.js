// Adds up Jest's JSON reports, and fails if anything did. These count as failures too: a test file that could not run,
// a run that left no report, and a test that every run skipped.
import { existsSync, readFileSync } from 'node:fs';

let passed = 0;
let failed = 0;
const [ran, skipped] = [new Set(), new Set()];
for (const path of process.argv.slice(2)) {
  const report = existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')) : undefined;
  passed += report?.numPassedTests ?? 0;
  failed += report ? report.numFailedTests + report.numRuntimeErrorTestSuites : 1;
  for (const file of report?.testResults ?? []) {
    for (const { status, fullName } of file.assertionResults) {
      (status === 'passed' || status === 'failed' ? ran : skipped).add(`${file.name}: ${fullName}`);
    }
  }
}
const neverRan = [...skipped].filter((name) => !ran.has(name));
for (const name of neverRan) console.log(`NEVER RAN: ${name}`);
failed += neverRan.length;
console.log(`${passed} passed, ${failed} failed`);
process.exitCode = failed > 0 || passed === 0 ? 1 : 0;
