"""Lifting a subject off a plain backdrop. The map says what the subject is, and the pixels where.

All but the last steps work on a small copy of the photo, the *working copy*.

| File | Job |
|---|---|
| `choice.py` | Decides whether a picture is cut out, and by what means |
| `product.py` | Does so for a `product` element |
| `borders.py` | Tells whether a picture is on white, and whether its edge cuts its subject |
| `by_mask.py` | Uses the user's mask |
| `lift.py` | Takes the steps below in turn |
| `close_up.py` | Makes the working copy and its map, closer up for a small subject |
| `ground.py`, `steps.py` | Fit the lit backdrop, compare each pixel with it, and find edges |
| `holes.py` | Tells gaps in the subject from labels and highlights |
| `shadow.py` | Tells shadows from the subject, and keeps them as black |
| `outline.py`, `boundary.py` | Sort the pixels into subject and backdrop |
| `trace.py` | Draws a smooth path along that outline, at full size |
| `doubts.py` | Declines a cut-out that would not look clean |
| `rim.py`, `edge.py` | Work out the soft edge, from the colours where they can and else the path |
| `keying.py` | Takes a vivid backdrop's last traces out of that edge |
| `grids.py` | Operations on masks and colours that they share |
"""
