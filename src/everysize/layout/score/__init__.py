"""What is wrong with a candidate, term by term.

About 1 is a flaw that a designer would point at, and a cut or covered subject is 8 or more.

arrangement  terms that need no photo
framing      terms that need only a view's geometry, and so are quick
size         how large a subject ought to be
risk         the chance that a view cuts the true subject, or shows it small
coverage     what a view shows, and what lies under its copy, from the photo's tables
legibility   terms from that
faults       what in that would need a warning
slot         terms for a template's slot, whose photo is not known yet
shares       how much of a region lies in a box
"""
