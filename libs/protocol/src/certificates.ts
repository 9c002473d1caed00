const UNKNOWN_ISSUER = /SELF_SIGNED_CERT|UNABLE_TO_(VERIFY_LEAF_SIGNATURE|GET_ISSUER_CERT)/;

/** What to do if Node's error code is that of a refused certificate. `trust` says how to name an authority. */
export function certificateAdvice(
  code: string,
  trust = "set NODE_EXTRA_CA_CERTS to the file of that authority's certificate",
): string | undefined {
  if (UNKNOWN_ISSUER.test(code)) return `Its certificate is from an authority that is not known here: ${trust}.`;
  if (code === 'ERR_TLS_CERT_ALTNAME_INVALID') return 'Call the server by a name that is in its certificate.';
  if (/^CERT_(HAS_EXPIRED|NOT_YET_VALID)$/.test(code)) return "Renew its certificate, or set this machine's clock.";
  return undefined;
}
