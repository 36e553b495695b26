"""`everysize serve`: any size over HTTP, and the editor. docs/service.md is its manual."""
