import type { UseFormReturnType } from '@mantine/form';
import { notifications } from '@mantine/notifications';
import { useMutation, type UseMutationResult, useQueryClient } from '@tanstack/react-query';
import { useState } from 'react';
import { ApiError, isUnanswered } from './client.js';
import { asSentence, inputPaths, withName } from './problems.js';

type Form<Values> = Pick<
  UseFormReturnType<Values>,
  'getValues' | 'getInitialValues' | 'setValues' | 'setErrors' | 'getInputNode'
>;

interface ActionOptions<Result, Input, Values> {
  /** Announced on success. */
  done?: string | ((result: Result) => string);
  onDone?: (result: Result, input: Input) => void;
  /** Shows a refusal beside the inputs that it names. */
  form?: Form<Values>;
  /** Empties the form on success, but for what was typed in the meantime. */
  clears?: boolean;
}

/** For `<Problem>`, which shows what went wrong that no input shows. Without one on screen, a notification does. */
export interface HasProblem {
  problem: string | undefined;
  setProblemPlace: (element: HTMLElement | null) => void;
}

const STALE_RETRIES = 3;
const isStale = (error: unknown) => error instanceof ApiError && error.code === 'CHANGED_MEANWHILE';

/** Puts each field's problem at its input, if that is on screen. Returns what is left to say. */
function showAtInputs<Values>(error: Error, form?: Form<Values>, within?: Element | null): string | undefined {
  if (!(error instanceof ApiError) || error.fields.length === 0) return error.message;
  const inputAt = (path: string) =>
    within ? within.querySelector<HTMLElement>(`[data-path="${CSS.escape(path)}"]`) : form?.getInputNode(path);
  const errors = new Map<string, string>();
  const left: string[] = [];
  for (const problem of error.fields) {
    const path = form && inputPaths(problem.field).find(inputAt);
    if (path === undefined) left.push(withName(problem));
    else errors.set(path, asSentence(problem.description));
  }
  form?.setErrors(Object.fromEntries(errors));
  const [first] = errors.keys();
  if (first) inputAt(first)?.scrollIntoView({ block: 'nearest' });
  return left.join(' ') || undefined;
}

function clearSent<Values extends object>(form: Form<Values>, sent: Values): void {
  const typedSince = Object.entries(form.getValues()).filter(([name, value]) => value !== Reflect.get(sent, name));
  form.setValues({ ...form.getInitialValues(), ...Object.fromEntries(typedSince) });
}

/**
 * A change on the server. It says how it went, and refreshes what is on screen. If somebody else's change came first,
 * `run` is called again once the page has that change.
 */
export function useAction<Result, Input = void, Values extends object = object>(
  run: (input: Input) => Promise<Result>,
  { done, onDone, form, clears }: ActionOptions<Result, Input, Values> = {},
): UseMutationResult<Result, Error, Input> & HasProblem {
  const client = useQueryClient();
  const [problem, setProblem] = useState<string>();
  const [place, setProblemPlace] = useState<HTMLElement | null>(null);
  const mutation = useMutation({
    async mutationFn(input: Input) {
      try {
        return await run(input);
      } catch (error) {
        if (isStale(error)) await client.invalidateQueries();
        throw error;
      }
    },
    retry: (failures, error) => failures < STALE_RETRIES && isStale(error),
    retryDelay: 100,
    onMutate: () => form?.getValues(),
    async onSuccess(result, input, sent) {
      if (clears && form && sent) clearSent(form, sent);
      onDone?.(result, input);
      if (done) notifications.show({ message: typeof done === 'string' ? done : done(result), color: 'teal' });
      await client.invalidateQueries();
    },
    onError(error) {
      if (isUnanswered(error)) void client.invalidateQueries();
      const message = showAtInputs(error, form, place?.isConnected ? place.closest('form') : undefined);
      setProblem(message);
      if (message && !place?.isConnected)
        notifications.show({ title: 'That did not work', message, color: 'red', autoClose: 10_000 });
    },
  });
  return { ...mutation, problem: mutation.isError ? problem : undefined, setProblemPlace };
}
