"""From a warning or a failure to the change that mends it. docs/warnings.md is the manual.

advisor         tries changes on the real layout, and keeps the first that works
changes         the changes worth trying for each kind of fault
master_changes  likewise, for an ad with a designer's master
tables          the table of the ad file that governs one output and no other
sentences       advice in words, for the command line and the review page
"""
