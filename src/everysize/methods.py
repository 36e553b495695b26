"""The layout methods, each with the map that it uses unless told otherwise."""

METHODS = {
    "adaptive": "learned",
    "aar": "pbcrf",
    "center": "learned",  # it places nothing by the map, but the checks read it
    "saliency-sum": "itti-koch",
    "seam": "learned",
}
