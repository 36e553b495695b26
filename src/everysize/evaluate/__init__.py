"""The two papers' experiments, on any set of photos (docs/evaluate.md)."""
