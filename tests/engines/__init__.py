"""Tests of the rules, played on the pure engines with no HTTP and no database."""
