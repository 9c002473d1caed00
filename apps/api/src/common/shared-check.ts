import { setTimeout as delay } from 'node:timers/promises';
import { onlyRow, type Reader } from '#database';

/** Long enough for timers that are due at the same moment to have all fired. */
const GATHER_MS = 10;

/** Asks the database, in one query, all the yes-or-no questions that come up at about the same time. */
export class SharedCheck {
  private next: { conditions: string[]; answers: Promise<(boolean | null)[]> } | undefined;

  constructor(private readonly database: Reader) {}

  /** `condition` is SQL. Null counts as false. */
  async holds(condition: string): Promise<boolean> {
    const { conditions, answers } = (this.next ??= this.gather());
    const index = conditions.push(condition) - 1;
    return (await answers)[index] === true;
  }

  private gather(): NonNullable<SharedCheck['next']> {
    const conditions: string[] = [];
    const answers = delay(GATHER_MS).then(async () => {
      this.next = undefined;
      const select = `SELECT ARRAY[${conditions.join(', ')}] AS answers`;
      return onlyRow(await this.database.query<{ answers: (boolean | null)[] }>(select)).answers;
    });
    return { conditions, answers };
  }
}
