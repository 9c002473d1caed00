import type { ArgumentMetadata, PipeTransform, Type } from '@nestjs/common';
import { getMetadataStorage, validateSync } from 'class-validator';
import { isObject } from '#protocol';
import { type FieldProblem, invalidField, invalidFields } from '../common/index.js';
import { type FieldReader, fieldsOf } from './fields.js';

const MAX_PROBLEMS = 10;

// For each object, class-validator looks through every class that it knows for inherited rules. Ours have no groups or
// schemas, so the answer depends on the class alone.
const storage = getMetadataStorage();
const findRules = storage.getTargetValidationMetadatas.bind(storage);
const rulesByClass = new Map<unknown, ReturnType<typeof findRules>>();
storage.getTargetValidationMetadatas = (type, ...rest) => {
  const rules = rulesByClass.get(type) ?? findRules(type, ...rest);
  rulesByClass.set(type, rules);
  return rules;
};

/**
 * Turns a body or a query into its declared class and validates it. It stands in for Nest's pipe, whose transformer
 * drops keys such as `__proto__` from users' data and takes quadratic time on wide objects.
 */
export class ValidationPipe implements PipeTransform {
  private readonly fields = new Map<Type<object>, Map<string, FieldReader>>();

  transform(value: unknown, { type, metatype }: ArgumentMetadata): unknown {
    if (type !== 'body' && type !== 'query') return value;
    const declared = metatype as Type<object> | undefined;
    if (!declared || this.fieldsOf(declared).size === 0) return value;
    const given = value === undefined ? {} : value;
    if (!isObject(given)) throw invalidField('The body', 'must be a JSON object');
    const problems: FieldProblem[] = [];
    const instance = this.read(declared, given, '', type === 'query', problems);
    if (problems.length > 0) throw invalidFields(problems.slice(0, MAX_PROBLEMS));
    return instance;
  }

  private read(type: Type<object>, given: object, path: string, fromQuery: boolean, problems: FieldProblem[]): object {
    const fields = this.fieldsOf(type);
    const instance = new type() as Record<string, unknown>;
    for (const [key, value] of Object.entries(given)) {
      const field = fields.get(key);
      if (field) instance[key] = field.tidy(value, fromQuery);
      else problems.push({ field: path + key.slice(0, 100), description: 'is not a known field' });
    }
    for (const { property, constraints = {} } of validateSync(instance)) {
      problems.push({ field: path + property, description: Object.values(constraints).join(', ') });
    }
    if (problems.length > 0) return instance;

    for (const [key, { nested }] of fields) {
      if (!nested) continue;
      const value = instance[key];
      const readOne = (entry: object, at: string) => this.read(nested, entry, `${path}${at}.`, fromQuery, problems);
      if (Array.isArray(value)) instance[key] = value.map((entry: object, index) => readOne(entry, `${key}[${index}]`));
      else if (isObject(value)) instance[key] = readOne(value, key);
    }
    return instance;
  }

  private fieldsOf(type: Type<object>): Map<string, FieldReader> {
    const fields = this.fields.get(type) ?? fieldsOf(type);
    this.fields.set(type, fields);
    return fields;
  }
}
