CREATE TRIGGER revoke_tokens BEFORE DELETE ON members FOR EACH ROW EXECUTE FUNCTION revoke_holders_tokens();
