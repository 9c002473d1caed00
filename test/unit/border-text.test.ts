import { execFileSync } from 'node:child_process';
import { readTermList, writeTermList } from '#protocol';
import { compileRules, RULE_THREAD } from '../../dist/apps/api/src/moderation/text-rules.js';
import { SecretFilter } from '../../dist/libs/client/src/listener/secret-filter.js';
import { SecretFinder } from '../../dist/libs/client/src/listener/secret-finder.js';
import { secretsIn } from '../../dist/libs/client/src/listener/secret-variables.js';

describe('a list of terms', () => {
  test.each([
    'a term\nb',
    '\uFEFF"a term"\r\n“b”\r\n',
    "'a term',\n'b';",
    'a term,\nb,,',
    '\u200b- a term\n\u200b\nb',
    '- a term\n  * b',
    '1. a term\n2) "b"',
    '# Terms\n#\n---\na term\n\n,,\nb\nb',
    '"a term", "b"',
    '[\n  "a term",\n  "b"\n]',
    '["a term","b"]',
    '```csv\nsep=;\na term;\nb;\n```',
    '"a term" # why\n• b',
  ])('%j is read as its terms', (list) => expect(readTermList(list)).toEqual(['a term', 'b']));

  test.each(['a, b', 'a;b', 'a\tb', 'a # why', '"a", b', '"a\nb"'])('%j is refused by its line', (line) => {
    expect(() => readTermList(`fine\n${line}`)).toThrow(/^Line 2 could be one term or more/);
  });

  test('any term can be written so that it reads back', () => {
    const terms = [
      '#',
      '#secret',
      '- a',
      '"a"',
      'Acme, Inc.',
      'say "x", y',
      "o'brien",
      '1. May',
      '$$$',
      '[draft]',
      "'tis",
    ];
    expect(readTermList(writeTermList(terms))).toEqual(terms);
  });
});

describe('rules', () => {
  test.each([
    ['4111 1111', 1 / 2],
    ['Card 4111-1111-1111-111', 15 / 16],
    ['Card x4111', 0],
    ['4111 is done', 0],
    ['about NIGHT', 5 / 8],
    ['mail to ann@example', 2 / 4],
    ['', 0],
  ])('%j ends in %d of a blocked value', async (text, share) => {
    const blockedPatterns = ['\\b(\\d[ -]?){15}\\d\\b', '@[a-z]+\\.[a-z]+', '^never'];
    expect((await compileRules({ blockedTerms: ['nightjar'], blockedPatterns })).shareBegun([text])).toBe(share);
  });

  test('50 patterns with very many states read a message within a heap of 32 MB', () => {
    const program = `
      const { compileRules } = await import('${new URL('text-rules.js', RULE_THREAD)}');
      const blockedPatterns = Array.from({ length: 50 }, (_, n) => '\\\\b[a-j ]{40}\\\\d' + n + '\\\\b');
      const rules = await compileRules({ blockedTerms: [], blockedPatterns });
      const noise = Array.from({ length: 31_000 }, () => 'abc  '[Math.floor(Math.random() * 5)]).join('');
      const numbers = Array.from({ length: 50 }, (_, n) => n).join('x');
      console.log(rules.find([numbers + noise + ' ' + 'a'.repeat(40) + '749']).matched);`;
    const flags = ['--max-old-space-size=32', '--input-type=module', '-e', program];
    expect(execFileSync(process.execPath, flags, { encoding: 'utf8' })).toBe('\\b[a-j ]{40}\\d49\\b\n');
  });
});

describe("a listener's secrets", () => {
  const KEY = 'made/up+Key"4f9a1c77d2e0b6';
  const GONE = '[secret removed]';
  const filterFor = (variables) => new SecretFilter(new SecretFinder(secretsIn(variables)), () => undefined);

  test.each([
    'OPENAI_API_KEY',
    'PGPASSWORD',
    'MYSQL_PWD',
    'GH_TOKEN',
    'npm_config__authToken',
    'SENTRY_DSN',
    'DB_PASS',
    'SLACK_WEBHOOK_URL',
    'APIKEY2',
  ])('%s looks secret', (name) =>
    expect(filterFor({ [name]: 'some-value' }).text('a some-value b')).toBe(`a ${GONE} b`),
  );

  test.each([
    'PWD',
    'OLDPWD',
    'PATH',
    'SSH_AUTH_SOCK',
    'GIT_AUTHOR_NAME',
    'MAX_TOKENS',
    'API_KEY_FILE',
    'OAUTH_TOKEN_URL',
    'KEYBOARD',
    'KEYTIMEOUT',
    'TOKENIZERS_PARALLELISM',
    'JWT_ISSUER',
    'JWT_EXPIRES_IN',
    'AUTH_PROVIDER',
    'TOKEN_BUDGET',
    'COOKIE_DOMAIN',
    'GIT_CONFIG_KEY_0',
  ])('%s does not', (name) => expect(secretsIn({ [name]: 'some-value' })).toEqual([]));

  test.each([
    ['wrapped', `${KEY.slice(0, 9)}\r\n  ${KEY.slice(9)}`],
    ['with invisible characters', [...KEY].join('\u200b')],
    ['coloured', `${KEY.slice(0, 4)}\u001b[m\u001b[K${KEY.slice(4)}`],
    ['in JSON', JSON.stringify(KEY).slice(1, -1)],
    ['in a URL', encodeURIComponent(KEY)],
  ])('one is found %s', (_, spelled) => expect(filterFor({ API_KEY: KEY }).text(`<${spelled}>`)).toBe(`<${GONE}>`));

  test.each(['', 'a', 'ab'])('one is found in Base64 after %j', (before) => {
    expect(filterFor({ API_KEY: KEY }).text(btoa(`${before}${KEY}`))).toMatch(/^.{0,3}\[secret removed\].{0,4}$/);
  });

  test('a short value is removed only where it can be told from other text', () => {
    const filter = filterFor({ PGPASSWORD: 'plum', PIN: '42', USE_AUTH: 'true' });
    expect(filter.text('plum plumber PIN=42 42 true http://a:42')).toBe(
      `${GONE} plumber PIN=${GONE} 42 true http://a:42`,
    );
  });

  test.each([
    ['postgres', { PGPASSWORD: 'postgres' }],
    ['password', { PGPASSWORD: 'password' }],
    ['ollama', { PGPASSWORD: 'ollama' }],
    ['bookshop', { PGPASSWORD: 'bookshop', PGUSER: 'bookshop' }],
    ['shop', { PGPASSWORD: 'shop', STORE: 'postgres://shop:shop@db/shop' }],
  ])('the password %s stays in ordinary text, and goes where it is shown as one', (value, variables) => {
    const ordinary = `Install ${value}ql, run "${value}" and open ${value}://${value}@db/${value}.`;
    const shown = (it) =>
      `PGPASSWORD=${it} {"PGPASSWORD": "${it}"} db://app:${it}@db Password=${it}; The password is ${it}.`;
    expect(filterFor(variables).text(`${ordinary} ${shown(value)}`)).toBe(`${ordinary} ${shown(GONE)}`);
  });

  test("a key stays one when it is also a URL's user", () => {
    const filter = filterFor({ GH_TOKEN: 'made-up-4f9a1c77', REMOTE: 'https://made-up-4f9a1c77:@example.com' });
    expect(filter.text('a made-up-4f9a1c77 b')).toBe(`a ${GONE} b`);
  });

  test('a reply of the wrong shape is left for the server to refuse, without them', () => {
    expect(filterFor({ API_KEY: KEY }).reply({ text: { key: KEY } })).toEqual({ text: { key: GONE } });
  });

  test('each line of a key is one', () => {
    const pem = '-----BEGIN PRIVATE KEY-----\nMadeUpLineNumberOne\nMadeUpLineNumberTwo\n-----END PRIVATE KEY-----';
    expect(filterFor({ SIGNER: pem }).text('has MadeUpLineNumberTwo')).toBe(`has ${GONE}`);
  });

  test('they are taken out of every kind of part, and a clean reply is unchanged', () => {
    const replyWith = (value, halves) => ({
      state: 'failed',
      parts: [
        ...halves.map((text) => ({ text })),
        { data: { [value]: [value, 1, null] } },
        { raw: btoa(`\xff${value}`) },
      ],
      artifacts: [{ name: value, parts: [{ url: `https://example.com/?${value}`, metadata: { value } }] }],
    });
    const filter = filterFor({ API_KEY: KEY });
    expect(filter.reply(replyWith(KEY, [KEY.slice(0, 5), KEY.slice(5)]))).toEqual(replyWith(GONE, [GONE, GONE]));
    expect(filter.reply(replyWith('made', ['made', '/up']))).toEqual(replyWith('made', ['made', '/up']));
  });
});
