import { RestanteError } from '#client';

/** Mistakes in a file, each on a line of its own that editors can jump to. */
export class FileError extends RestanteError {
  constructor(
    readonly lines: string[],
    details?: unknown,
    code = 'INVALID_FILE',
  ) {
    super(code, lines.join('\n'), { details });
  }
}
