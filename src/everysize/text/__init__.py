"""Fonts, shaping and line breaking. Everything is measured in ems, so it holds at any size.

paragraph   the way in: one element's text, and the ways it can be set in lines
segments    Unicode's rules: clusters, scripts, directions and where a line may break
fonts       font files, and HarfBuzz fonts made from them
fallback    which font draws each character
missing     the warning for letters that a stated font lacks
font_names  what a font's name says of it
stand_ins   a master's font if it is at hand, or else the most like it
shaping     styled text as positioned glyphs, a line at a time
breaks      how good each place is to end a line
wrap        where the lines break
"""
