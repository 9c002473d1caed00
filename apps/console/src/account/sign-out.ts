import { answerOf, api } from '../api/client.js';
import { readAccountAgain } from '../api/query-client.js';
import { useAction } from '../api/use-action.js';

export const useSignOut = () => useAction(() => answerOf(api.DELETE('/api/v1/session')).then(readAccountAgain));
