import { SecretFinder } from './secret-finder.js';
import { secretsIn } from './secret-variables.js';
import type { ListenOptions } from './types.js';

/** The secrets among a listener's variables. A program may load those late, so they are looked at for each lease. */
export class KnownSecrets {
  private latest?: { variables: string; finder: SecretFinder };

  constructor(
    private readonly options: ListenOptions,
    private readonly token: string | undefined,
  ) {}

  finder(): SecretFinder {
    const { variables: own = {}, notSecret, secret } = this.options;
    const variables = JSON.stringify([process.env, own, notSecret, secret]);
    if (this.latest?.variables !== variables) {
      const finder = new SecretFinder([
        ...secretsIn(process.env, notSecret),
        ...secretsIn(own, notSecret, secret),
        ...secretsIn({ RESTANTE_TOKEN: this.token }),
      ]);
      this.latest = { variables, finder };
    }
    return this.latest.finder;
  }
}
