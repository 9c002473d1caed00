import { notifications } from '@mantine/notifications';
import { useMutation, type UseMutationResult, useQueryClient } from '@tanstack/react-query';
import { ApiError } from './client.js';

interface ActionOptions<Result, Input> {
  /** Announced on success. */
  done?: string | ((result: Result) => string);
  onDone?: (result: Result, input: Input) => void;
  /** Shows a refusal beside the fields that it names. */
  form?: { getValues(): object; setErrors(errors: Record<string, string>): void };
}

/** The server's `skills[1].id` is a form's `skills.1.id`. */
const formPath = (field: string) => field.replace(/\[(\d+)\]/g, '.$1');

/** Whether the form has an input for the field: one of its values, or a part of an entry in one of its lists. */
function isShown(field: string, values: object): boolean {
  const [, list, index, part] = /^(\w+)\[(\d+)\]\.(\w+)$/.exec(field) ?? [];
  if (list === undefined || part === undefined) return field in values;
  return part in ((values as Record<string, object[] | undefined>)[list]?.[Number(index)] ?? {});
}

/** A change on the server. It says how it went, and refreshes what is on screen. */
export function useAction<Result, Input = void>(
  run: (input: Input) => Promise<Result>,
  { done, onDone, form }: ActionOptions<Result, Input> = {},
): UseMutationResult<Result, Error, Input> {
  const client = useQueryClient();
  return useMutation({
    mutationFn: run,
    async onSuccess(result, input) {
      onDone?.(result, input);
      if (done) notifications.show({ message: typeof done === 'string' ? done : done(result), color: 'teal' });
      await client.invalidateQueries();
    },
    onError(error) {
      const fields = error instanceof ApiError ? error.fields : [];
      if (form && fields.length > 0 && fields.every(({ field }) => isShown(field, form.getValues()))) {
        form.setErrors(
          Object.fromEntries(fields.map(({ field, description }) => [formPath(field), `This ${description}.`])),
        );
      } else {
        notifications.show({ title: 'That did not work', message: error.message, color: 'red', autoClose: 10_000 });
      }
    },
  });
}
