import { OUR_RELATIONS, type Reader } from './catalog.js';

const isInstalled = (kind: string, name: string, schema: string) =>
  `(${schema} = (SELECT oid FROM pg_namespace WHERE nspname = current_schema())
    AND '${kind} ' || ${name} IN (SELECT unnest(objects) FROM installed_routines))`;

/** A statement for each object on which anybody but its owner has a right. Everybody may run a new function. */
const REVOKES = `
  WITH relations AS (
    SELECT oid, relowner, relacl FROM pg_class
    WHERE oid IN (${OUR_RELATIONS}) OR ${isInstalled('VIEW', 'relname', 'relnamespace')}
  ), grants (name, owner, grantee) AS (
    SELECT 'TABLE ' || oid::regclass, relowner, grantee FROM relations, aclexplode(relacl)
    UNION
    SELECT 'TABLE ' || oid::regclass, relowner, grantee FROM relations JOIN pg_attribute ON attrelid = oid, aclexplode(attacl)
    UNION
    SELECT 'ROUTINE ' || oid::regprocedure, proowner, grantee
    FROM pg_proc, aclexplode(coalesce(proacl, acldefault('f', proowner)))
    WHERE ${isInstalled('FUNCTION', 'proname', 'pronamespace')}
    UNION
    -- Every program that uses BullMQ shares this schema, so a right that somebody gave on purpose stays.
    SELECT 'SCHEMA bullmq', nspowner, grantee FROM pg_namespace, aclexplode(nspacl)
    WHERE nspname = 'bullmq' AND pg_get_userbyid(nspowner) = current_user AND grantee IN (
      SELECT given.grantee FROM pg_default_acl, aclexplode(defaclacl) given
      WHERE defaclrole = nspowner AND defaclobjtype = 'n'))
  SELECT format('REVOKE ALL ON %s FROM %s CASCADE', name,
    string_agg(CASE grantee WHEN 0 THEN 'PUBLIC' ELSE grantee::regrole::text END, ', ')) AS statement
  FROM grants WHERE grantee <> owner AND pg_has_role(owner, 'USAGE') GROUP BY name`;

/**
 * Takes away every other role's rights on Restante's tables, sequences and routines, and shuts the job queue's schema. A
 * server may grant all that is made by default, as Supabase does to the roles of its public API, and does so again at a
 * restore. The transaction holds `lockSchema`.
 */
export async function shutOutOtherRoles(transaction: Reader): Promise<void> {
  const revokes = await transaction.query<{ statement: string }>(REVOKES);
  if (revokes.length > 0) await transaction.query(revokes.map(({ statement }) => statement).join(';\n'));
}
