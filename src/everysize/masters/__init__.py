"""From a designer's file to an ad file."""
