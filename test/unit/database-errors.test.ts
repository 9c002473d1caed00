import { isRefusedWrite, isUnavailable } from '../../dist/libs/database/src/errors.js';

test.each([
  ['a full disk', '53100', 'md.c', true],
  ['a full quota', 'XX000', 'md.c', true],
  ['a full quota under a sort', 'XX000', 'buffile.c', true],
  ['a read-only file system', '42501', 'md.c', true],
  ['a missing grant', '42501', 'aclchk.c', false],
  ['a damaged table', 'XX001', 'md.c', false],
  ['a damaged record of transactions', 'XX000', 'slru.c', false],
  ['any other internal error', 'XX000', 'lsyscache.c', false],
])('%s (%s in %s) is a refused write, to be tried again: %s', (_, code, file, expected) => {
  const error = Object.assign(new Error('PostgreSQL said no.'), { code, file });
  expect([isRefusedWrite(error), isUnavailable(error)]).toEqual([expected, expected]);
});
