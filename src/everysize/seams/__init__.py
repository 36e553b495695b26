"""Seam carving (docs/carving.md). Nothing else imports this package until it is asked for."""
