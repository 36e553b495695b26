"""How much a Photoshop file's layers may hold. docs/limits.md lists these for users."""

LAYERS = 4_000  # visible ones, groups included
LAYER_PIXELS = 150_000_000  # in any one layer or mask
ALL_LAYERS_PIXELS = 500_000_000  # in the visible layers together
COMPARED_PIXELS = 60_000_000  # in all artboards: past this, the saved picture corrects nothing
SETTINGS = 5_000_000  # values of all kinds, hidden layers' too: a text layer has about 4,000
