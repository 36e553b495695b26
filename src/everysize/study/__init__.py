"""A blind forced-choice study of layout methods (the thesis's 5.3.2). See docs/study.md."""
