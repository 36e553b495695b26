"""An SVG, drawn as a browser draws it in an `<img>`, or refused with the cause.

A renderer silently skips what it does not know, and so never sees the user's file. The file is
rewritten as a plain SVG, built only of what is known:

    document      bytes to a tree of elements
    stylesheet    which CSS declarations hold for each element
    styles        those declarations, checked against the known properties
    values        colours, lengths and transforms in their plainest spelling
    vocabulary    the known elements and their attributes
    plain         the plain tree: all that shows, and all that it refers to
    expansion     the limit on how often a drawing repeats itself
    spaces        transforms and viewports
    pictures      embedded pictures

A logo must be just what the tests show resvg to draw as Chromium does:

    for_resvg     the checks of that, and the fonts' attributes
    shadows       one more check
    tiles         how large its patterns are
    lettering     fonts, embedded and installed
    drawing       the plain tree to pixels

A master leaves out what is unknown. It is drawn by librsvg, as are the files cut from it:

    artwork       any window of a plain tree that has no text
    photos        its pictures

The plain tree names no file and no address, so an SVG can read neither.
"""
