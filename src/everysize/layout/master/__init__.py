"""Layout from a designer's master: the same parts in any size, and nothing invented.

prepared     the master's parts, sorted once into items, backings and decoration
items        an item, which moves as one, and the ways that it can be set
plates       how much of a button's plate may stretch, or be spared
ensembles    several items that move as one
copy/        words: the designer's artwork, or live text
order        reading order, and which items lay beside or above which
sizes        how large each item should be on a canvas, and what missing that costs
plan         where everything goes
stretched    the plan for a shape near the master's: only the gaps change
whole        the plan that keeps the master in one piece
selections   the master with ever fewer items
axes         a row or a column, and the gaps in it
tables       the best size of one item, for each length of its lane
lanes        the best way to divide items into rows or columns
hierarchy    the lanes' sizes, kept in the master's proportions
rearranged   the plans for any shape
banded       a row, with a band along its foot
foot         small print along the foot of a row
spacing      from lanes to boxes
scenery      a photo shown twice: its subject whole, and its scenery behind the copy
roundels     a roundel in a corner of a photo that has nothing else on it
views        which part of a ground or a photo is shown
windows      the parts that might be
means        how each looks, under an ink
painted_words
             what a plan does to words that are part of a photo
emptiness    the cost of filling the canvas badly
decoration   where decoration still fits
slices       artwork that stretches in the middle and keeps its corners
layers       from a plan to a scene's layers
checks       warnings
solver       the way in
"""
