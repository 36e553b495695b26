"""A blind forced-choice study of layout methods (the thesis's 5.3.2). See docs/evaluate.md.

plan         what a study compares: its methods and its sizes
make         making its posters
store        the one SQLite file that holds them and the votes, laid out by schema.sql
app          the server of the voting page, which is in static/
statistics   selection percentages and their confidence intervals
report       the results, in the form of the thesis's figures

limits       how large a study may be
"""
