"""An ad for each row of a product feed. `run.run_feed` is the way in; docs/feeds.md is the manual.

reading, table, workbook, items   a feed file becomes rows
form, prices                      a row fills in the ad file's blanks
addresses, download, cache        where a row's files are, and local copies of them
template, slots, product          one layout a placement, which each row is fitted into
plan, work, runners, fonts        what is left to do, doing it, and where
folder, state, summary, review    the output folder and what is kept in it
"""
