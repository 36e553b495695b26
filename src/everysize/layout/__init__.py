"""Step 3: a design, an analysis and a placement become a `Layout`. Geometry only, no pixels.

brief      the ad's elements, shaped once, and the versions of it with less copy
ruler      margins and type sizes for one canvas
blocks     elements measured to fit a space, singly (`items`) and together
frames     ways to arrange the blocks, each leaving a stage for the subject
views      ways to put the photo behind each frame
terrain    tables that say what lies under any box
cost       what is wrong with each frame and view, term by term
adaptive   the search over all of them; `thesis` is the thesis's search and its baselines
finish     the winner on whole pixels, with `contrast` and `checks` applied
"""
