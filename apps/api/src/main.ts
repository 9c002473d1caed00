import { serve } from './serve.js';

// The entry of `nest start`. Users run `restante serve`.
const server = await serve({ role: 'all' });
for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => void server.stop().then(() => process.exit()));
