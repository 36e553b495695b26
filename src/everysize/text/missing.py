"""The warning for letters that a stated font lacks."""

from everysize.model.advice import Assignment, Blank, Notice
from everysize.read.unicode_tables import tables
from everysize.text import segments

_MOST_LETTERS_NAMED = 12


def missing_letters(id: str, text: str, lacking: str) -> Notice:
    """Its advice is a font for each script that the letters belong to."""
    by_script: dict[str, str] = {}
    for letter, code in zip(text, segments.scripts(text), strict=True):
        script = tables().script_names.get(code, code).lower()
        if letter in lacking and letter not in by_script.get(script, ""):
            by_script[script] = by_script.get(script, "") + letter
    change = tuple(
        Assignment(("fonts", script), Blank("font", letters=letters[:_MOST_LETTERS_NAMED]))
        for script, letters in by_script.items()
    )
    problem = f"The {id}'s font lacks some of its letters, so another font stands in."
    return Notice("font-fallback", problem, id, change, in_every_size=True)
