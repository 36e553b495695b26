"""Step 5: pixels and layouts become files."""
