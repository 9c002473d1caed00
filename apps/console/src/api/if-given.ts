/** An input that was left empty is left out of the request. */
export const ifGiven = (typed: string) => typed.trim() || undefined;
