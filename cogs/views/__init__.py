"""Everything drawn, as plain data."""
