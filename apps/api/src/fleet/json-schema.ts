import type { Form, FormField } from './form.js';

export type JsonSchema = Record<string, unknown>;

const TYPES = new Map<unknown, string>([
  [String, 'string'],
  [Boolean, 'boolean'],
  [Object, 'object'],
]);

const only = (name: string, schema: JsonSchema): JsonSchema => ({
  type: 'object',
  required: [name],
  properties: { [name]: schema },
  additionalProperties: false,
});

const REFERENCES = [
  only('env', { type: 'string', description: 'The environment variable that holds the secret.' }),
  only('file', { type: 'string', description: "The file that holds the secret, from this file's folder." }),
];

/** The ways to write a secret. `stored` is the schema of a dump's mark. */
export const references = (stored: JsonSchema): JsonSchema[] => [
  ...REFERENCES,
  only('stored', { ...stored, description: 'Keeps the secret that the server has.' }),
];

export const orNull = (...schemas: JsonSchema[]): JsonSchema => ({ anyOf: [...schemas, { type: 'null' }] });

function fieldSchema({ options, schema, form, isSecret, mayBeSecret, fallback }: FormField): JsonSchema {
  const { description, list, nullable } = options;
  if (isSecret) return { ...orNull(...references({ const: true })), description };
  const one = form ? formSchema(form) : { ...schema, type: TYPES.get(schema.type) ?? schema.type };
  if (mayBeSecret) return { anyOf: [one, ...REFERENCES], description };
  const whole = list === undefined ? one : { type: 'array', maxItems: list, items: one };
  return { ...(nullable ? orNull(whole) : whole), description, default: fallback };
}

/** `own` replaces the schemas of some fields. */
export function formSchema({ fields }: Form, own: Record<string, JsonSchema> = {}): JsonSchema {
  return {
    type: 'object',
    required: [...fields].flatMap(([name, { options }]) => (options.optional ? [] : name)),
    properties: Object.fromEntries([...fields].map(([name, field]) => [name, own[name] ?? fieldSchema(field)])),
    additionalProperties: false,
  };
}
