"""The proof, for the client: a cover, then numbered pages of ads by network and language."""

import datetime
import hashlib
import math
from collections.abc import Iterator
from html import escape
from typing import NamedTuple

from everysize.model.ad import Campaign
from everysize.model.output import Output
from everysize.read.language_tags import english_name
from everysize.write.pages.lighter import mailable
from everysize.write.pages.markup import counted, page
from everysize.write.pages.media import Media, ad_markup, moves, replay_button
from everysize.write.pages.sheets import Sheet, Shown, sheets

_SCREEN_WIDTH = 1160  # px: a page and its margins
_COVER_AD_ROOM = (420, 600)  # px
_MARK_LENGTH = 6  # hexadecimal digits
_LONG_NAME, _LONGEST_NAME = 44, 140  # characters: one is set smaller, and the other is cut
_MOST_CONTENTS = 14  # lines on the cover


class _Heading(NamedTuple):
    """The same on every page."""

    name: str
    version: str
    date: str


class _Page(NamedTuple):
    network: str
    edition: str  # its language and variant
    sheet: Sheet


def proof_page(outputs: list[Output], campaign: Campaign, ad_name: str) -> str:
    """`ad_name` names a campaign that has neither a name nor a headline."""
    heading = _heading(outputs, campaign, ad_name)
    pages = list(_pages(outputs))
    on_cover = [_cover_ad(outputs)] if outputs else []
    shown = [*on_cover, *(ad for each in pages for row in each.sheet.rows for ad in row)]
    media = iter(mailable(shown))
    cover_ad = "".join(ad_markup(ad.output, Media(next(media).still), ad.zoom) for ad in on_cover)
    body = _cover(heading, outputs, pages, cover_ad)
    for number, each in enumerate(pages, start=2):
        body += _sheet(each, media, _footer(heading, number, len(pages) + 1))
    return page(f"{heading.name}, {heading.version}: proof", body, "proof.css", _SCREEN_WIDTH)


def _heading(outputs: list[Output], campaign: Campaign, ad_name: str) -> _Heading:
    name = campaign.name or _headline(outputs) or ad_name or "Campaign"
    if len(name) > _LONGEST_NAME:
        name = name[:_LONGEST_NAME].rstrip() + "…"
    version = campaign.version or _mark(outputs)
    # "3" and the mark need the word, and "Round 2" or "final" does not.
    if not campaign.version or version[0].isdigit():
        version = f"Version {version}"
    today = datetime.date.today()
    return _Heading(name, version, campaign.date or f"{today.day} {today:%B %Y}")


def _headline(outputs: list[Output]) -> str:
    """As the first variant's largest ad words it."""
    own = [output for output in outputs if output.variant == outputs[0].variant]
    own.sort(key=lambda output: -output.placement.width * output.placement.height)
    elements = (element for output in own for element in output.layout.elements)
    words = (element.text for element in elements if element.role == "headline")
    return " ".join(next(words, "").split())


def _mark(outputs: list[Output]) -> str:
    """It changes when any of the ads does."""
    digests = sorted(hashlib.sha256(output.data).digest() for output in outputs)
    return hashlib.sha256(b"".join(digests)).hexdigest()[:_MARK_LENGTH].upper()


def _pages(outputs: list[Output]) -> Iterator[_Page]:
    """Editions whose ads are all the same, as photos with no copy are, share their pages."""
    packs: dict[str, dict[str, list[Output]]] = {}
    for output in outputs:
        packs.setdefault(output.placement.pack, {}).setdefault(_edition(output), []).append(output)
    for editions in packs.values():
        alike: dict[tuple[bytes, ...], list[str]] = {}
        for edition, ads in editions.items():
            alike.setdefault(tuple(ad.data for ad in ads), []).append(edition)
        for names in alike.values():
            ads = editions[names[0]]
            network = ads[0].placement.pack_title or "Custom sizes"
            for sheet in sheets(ads):
                yield _Page(network, ", ".join(filter(None, names)), sheet)


def _edition(output: Output) -> str:
    """A variant's name is left out if it only names its language again."""
    language = _language(output)
    lang, name = _as_tag(output.lang or ""), _as_tag(language)
    repeats = (lang, lang.partition("-")[0], name, name.partition(" (")[0])
    variant = None if _as_tag(output.variant or "") in repeats else output.variant
    return " · ".join(filter(None, (language, variant)))


def _as_tag(name: str) -> str:
    return name.casefold().replace("_", "-")


def _language(output: Output) -> str:
    return english_name(output.lang) if output.lang else ""


def _cover_ad(outputs: list[Output]) -> Shown:
    """The first variant's fullest ad, of those that best fill the cover's room for one."""
    room_width, room_height = _COVER_AD_ROOM

    def shown(output: Output) -> Shown:
        placement = output.placement
        return Shown(output, min(room_width / placement.width, room_height / placement.height, 1))

    def merit(ad: Shown) -> tuple[bool, float]:
        placement = ad.output.placement
        area = placement.width * placement.height * ad.zoom**2
        is_covered = any(placement.keep_clear)  # so it looks half empty without its network
        fullness = len(ad.output.layout.elements) * math.sqrt(area) / (1 + is_covered)
        return placement.content == "ad", fullness

    return max((shown(o) for o in outputs if o.variant == outputs[0].variant), key=merit)


def _cover(heading: _Heading, outputs: list[Output], pages: list[_Page], ad: str) -> str:
    languages = ", ".join(filter(None, dict.fromkeys(map(_language, outputs))))
    moving = sum(map(moves, outputs))
    count = counted(len(outputs), "animated ad" if moving and moving == len(outputs) else "ad")
    if 0 < moving < len(outputs):
        count += f", {moving:,} of them animated"
    size = "long" if len(heading.name) > _LONG_NAME else "short"
    return (
        '<section class="sheet cover"><div class="words"><p class="kind">Proof</p>'
        f'<h1 class="{size}" dir="auto">{escape(heading.name)}</h1>'
        f'<p class="issue">{_joined(heading.version, heading.date)}</p>'
        f'<p class="extent">{_joined(count, languages)}</p>{_contents(pages)}</div>'
        f'<div class="sample">{ad}</div></section>'
    )


def _contents(pages: list[_Page]) -> str:
    starts: dict[str, int] = {}
    for number, each in enumerate(pages, start=2):
        starts.setdefault(each.network, number)
    lines = "".join(
        f'<a href="#page-{number}"><span>{escape(network)}</span><span>{number}</span></a>'
        for network, number in starts.items()
    )
    return f'<nav class="{"many" if len(starts) > _MOST_CONTENTS else "few"}">{lines}</nav>'


def _sheet(own: _Page, media: Iterator[Media], footer: str) -> str:
    """Takes each of its ads' `media` in turn."""
    rows = "".join(
        f'<div class="row">{"".join(_figure(ad, next(media)) for ad in row)}</div>'
        for row in own.sheet.rows
    )
    rows += "".join(script.markup for script in own.sheet.scripts)
    edition = f"<span> · {escape(own.edition)}</span>" if own.edition else ""
    return f'<section class="sheet"><h2>{escape(own.network)}{edition}</h2>{rows}{footer}</section>'


def _footer(heading: _Heading, number: int, count: int) -> str:
    return (
        f'<footer><b dir="auto">{escape(heading.name)}</b>'
        f"<span>{_joined(heading.version, heading.date)}</span>"
        f"<span>Page {number} of {count}</span></footer>"
        f'<a class="top" id="page-{number}"></a>'
    )


def _figure(ad: Shown, media: Media) -> str:
    output, placement = ad.output, ad.output.placement
    name = placement.name.rpartition("/")[2].replace(placement.size, "")
    facts = [name.replace("-", " ").strip().capitalize()]
    if moves(output) and output.scene.timeline:
        facts.append(f"{output.format.upper()}, {output.scene.timeline.seconds:.3g} s")
    if ad.zoom < 1:
        facts.append(f"shown at {ad.zoom:.0%}")
    return (
        f'<figure style="width:{ad.width}px">{ad_markup(output, media, ad.zoom)}<figcaption>'
        f"{replay_button(output)}<b>{placement.width} × {placement.height}</b>"
        f"<p>{_joined(*facts)}</p></figcaption></figure>"
    )


def _joined(*texts: str) -> str:
    return escape(" · ".join(filter(None, texts)))
