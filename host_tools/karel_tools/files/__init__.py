"""The user's files: the rule for one in the way, the ledger, zips, and watching for saves."""
