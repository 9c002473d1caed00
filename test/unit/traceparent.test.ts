import { readTraceparent } from '#protocol';

const [TRACE, PARENT] = ['7d1c0a9e5b3f48c2a6e1d04b9c8f2e35', '3b9f6c1d2e8a4075'];
const IDS = `${TRACE}-${PARENT}`;

test.each([
  [`00-${IDS}-01`, `00-${IDS}-01`],
  [`00-${IDS}-03`, `00-${IDS}-03`],
  [` 00-${IDS}-00\t`, `00-${IDS}-00`],
  [`cc-${IDS}-09`, `00-${IDS}-01`],
  [`cc-${IDS}-08-a-later-field`, `00-${IDS}-00`],
])('%j is passed on as %j', (header, passed) => expect(readTraceparent(header)).toBe(passed));

test.each([
  undefined,
  '',
  `ff-${IDS}-01`,
  `00-${IDS}-01-more`,
  `cc-${IDS}-01.more`,
  `00-${IDS}-1`,
  `00-${IDS.toUpperCase()}-01`,
  `00-${'0'.repeat(32)}-${PARENT}-01`,
  `00-${TRACE}-${'0'.repeat(16)}-01`,
  `00-${IDS}-01, 00-${IDS}-01`,
])('%j is ignored', (header) => expect(readTraceparent(header)).toBeUndefined());
