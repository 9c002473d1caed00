/** The `sub` of the tokens that a workspace signs. */
export const WORKSPACE_SUBJECT = 'workspace';

/** As a guest's subject: whomever its issuer vouches for. */
export const ANY_SUBJECT = '*';
