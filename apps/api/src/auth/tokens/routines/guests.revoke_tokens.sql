CREATE TRIGGER revoke_tokens BEFORE DELETE ON guests FOR EACH ROW EXECUTE FUNCTION revoke_holders_tokens();
