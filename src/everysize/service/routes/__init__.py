"""The HTTP interface. Each handler's docstring is its entry in the OpenAPI document."""
