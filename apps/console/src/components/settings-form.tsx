import { Button, Group, NumberInput, type NumberInputProps, Stack } from '@mantine/core';
import { useForm, type UseFormReturnType } from '@mantine/form';
import { type ReactNode, useEffect, useEffectEvent, useRef } from 'react';
import { ApiError } from '../api/client.js';
import { useAction } from '../api/use-action.js';
import { confirmFirst, type Question } from './dialogs.js';
import { editedFields, isTextList, mergeEdits, type Versions } from './merge-edits.js';
import { Problem } from './problem.js';

interface SettingsFormProps<Values extends Record<string, unknown>> {
  /** As the server has them. */
  values: Values;
  /** Gets only what was edited, merged with what others have changed since. */
  save: (changes: Partial<Values>) => Promise<unknown>;
  /** The fields that are text with an entry on each line. */
  lineLists?: (keyof NoInfer<Values>)[];
  /** What to ask before a save that destroys something. */
  question?: (changes: Partial<NoInfer<Values>>) => Question | undefined;
  children: (form: UseFormReturnType<Values>) => ReactNode;
}

const pick = <Values,>(values: Values, names: (keyof Values)[]) =>
  Object.fromEntries(names.map((name) => [name, values[name]]));

function clashWith(theirs: unknown): string {
  const isShort = typeof theirs === 'number' || (typeof theirs === 'string' && /^.{1,60}$/.test(theirs));
  return `was changed${isShort ? ` to "${theirs}"` : ''} by somebody else meanwhile. Save again to replace that, or discard your edits`;
}

/** The form's initial values are what each field's editing began from. A field that is not edited follows the server. */
export function SettingsForm<Values extends Record<string, unknown>>(props: SettingsFormProps<Values>) {
  const { values, save, lineLists = [], question, children } = props;
  const form = useForm<Values>({ initialValues: values });
  const unsaved = () => editedFields(form.getInitialValues(), form.getValues());
  const justSaved = useRef<string[]>([]);

  const saving = useAction(
    async (sent: Omit<Versions<Values>, 'stored'>) => {
      const { changes, clashes } = mergeEdits({ ...sent, stored: values }, lineLists);
      if (clashes.length === 0) return save(changes);
      form.setInitialValues({ ...form.getInitialValues(), ...pick(values, clashes) });
      const fields = clashes.map((field) => ({ field, description: clashWith(values[field]) }));
      throw new ApiError(409, 'Somebody else changed this meanwhile.', fields);
    },
    {
      done: 'Saved',
      form,
      onDone(_, { base, typed }) {
        justSaved.current = editedFields(base, typed);
        form.setInitialValues(typed);
      },
    },
  );

  const followServer = useEffectEvent(() => {
    const [edited, errors] = [unsaved(), form.errors];
    // The server tidies what it saves, which is nobody else's change. A list may have been merged with one, though.
    const isOwnChange = (name: string) =>
      justSaved.current.includes(name) && !lineLists.includes(name) && !isTextList(values[name]);
    const begunEarlier = edited.filter((name) => !isOwnChange(name));
    justSaved.current = [];
    form.setInitialValues({ ...values, ...pick(form.getInitialValues(), begunEarlier) });
    form.setValues({ ...values, ...pick(form.getValues(), edited) });
    form.setErrors(errors);
  });
  const stored = JSON.stringify(values);
  useEffect(() => {
    if (!saving.isPending) followServer();
  }, [stored, saving.isPending]);

  function submit() {
    if (saving.isPending) return;
    const sent = { base: form.getInitialValues(), typed: form.getValues() };
    const asked = question?.(pick(sent.typed, unsaved()) as Partial<Values>);
    if (asked) confirmFirst(asked, () => saving.mutate(sent));
    else saving.mutate(sent);
  }

  function discard() {
    form.setInitialValues(values);
    form.setValues(values);
    saving.reset();
  }

  return (
    <form onSubmit={form.onSubmit(submit)}>
      <Stack>
        {children(form)}
        <Problem of={saving} />
        <Group justify="flex-end" gap="xs">
          {unsaved().length > 0 && (
            <Button variant="subtle" color="gray" disabled={saving.isPending} onClick={discard}>
              Discard edits
            </Button>
          )}
          <Button type="submit" loading={saving.isPending} disabled={unsaved().length === 0}>
            Save
          </Button>
        </Group>
      </Stack>
    </form>
  );
}

type WholeInputProps = Omit<NumberInputProps, 'value' | 'onChange'> & {
  value?: number | null;
  onChange: (value: number | null) => void;
};

/** A whole number, or null while it is empty. */
export function WholeInput({ value, onChange, ...props }: WholeInputProps) {
  return (
    <NumberInput
      allowDecimal={false}
      allowNegative={false}
      allowLeadingZeros={false}
      hideControls
      {...props}
      value={value ?? ''}
      onChange={(typed) => onChange(typed === '' ? null : Number(typed))}
    />
  );
}
