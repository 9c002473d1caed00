import { InvalidArgumentError } from 'commander';

/** A parser for an option that is a whole number. */
export const countFrom = (least) => (text) => {
  if (/^\d+$/.test(text) && Number(text) >= least) return Number(text);
  throw new InvalidArgumentError(`It must be a whole number, ${least} or more.`);
};
