"""Running an installation: the `warledger` commands, start-up, backups and logs."""
