"""HTML5 ads: a `Layout` as a zipped web page. Nothing is decided here. See docs/html5.md."""
