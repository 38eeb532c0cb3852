"""What any page or endpoint is built from: forms, fields, errors, limits and template tags."""
