"""Plain data that passes between the steps. Nothing here imports a step."""
