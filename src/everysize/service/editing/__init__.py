"""The editor's changes to an ad file. Each is safe to send twice, and erases no one else's.

edits          what an edit is, and whether it conflicts with the file
documents      the ad file as plain tables, which edits' paths lead into
lines          two people's changes to the file's text, merged
rewrite        the file's text, brought in line with changed tables
master_tables  the part of that text which holds a designer's layouts
patch          a merge patch applied to the rest, keeping its comments
journal        which edits have been saved, and which ads renamed
"""
