"""What every engine is built from: facts, problems, names and formulas. No Django."""
