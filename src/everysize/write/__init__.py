"""Step 5: finished ads become files in an output folder, without loss of any file of the user's.

What is written:

encode        pixels as bytes, at the best quality that fits under a cap
names         each ad's file name, from a pattern
manifest      manifest.json
pages         the review and the proof, styled by pages.css
bundle        zips
spreadsheet   CSV that is safe to open

How it gets there:

saving        the way in for a render; a feed's is in feed/run/
folder        the rules by which both may replace or remove a file
records       what a run leaves for the next: which files it wrote, and from what
recipe        what today's input would make each ad from, and so which files are out of date
store         the folder's files on this machine, and its lock
turns         a lock on a folder that has no store: an import's, or that of approvals
files         one file anywhere, written whole or not at all
"""
