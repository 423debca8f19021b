"""The raters' z-scores as an SVG picture: the items from worst to best, a mark for each score, a line for the mean."""

import math
from typing import NamedTuple

from lxml import etree

from cotext.api.corpus import RatingsResponse

_SVG = "http://www.w3.org/2000/svg"
_WIDTH, _LEFT, _RIGHT, _TOP, _BOTTOM = 900, 64, 876, 76, 396
_INK, _MUTED, _GRID = "#1b2027", "#59616c", "#e4e6e3"
# Okabe and Ito's colours, which stay apart for colour-blind readers. The shapes do that in print.
_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9")
_SHAPES = (
    "M-1 0a1 1 0 0 0 2 0a1 1 0 0 0-2 0",
    "M-.9-.9h1.8v1.8h-1.8z",
    "M0-1.2l1.2 2.1h-2.4z",
    "M0-1.3l1.3 1.3L0 1.3L-1.3 0z",
)
_LEGEND_COLUMNS, _LEGEND_RATERS, _LONGEST_NAME = 5, 12, 18
_MOST_LABELS = 40


class _Scale(NamedTuple):
    places: dict[str, float]
    low: int
    high: int

    def y(self, z: float) -> float:
        return round(_TOP + (self.high - z) / (self.high - self.low) * (_BOTTOM - _TOP), 1)


def ratings_plot(ratings: RatingsResponse) -> bytes:
    items = sorted(ratings.item_means, key=ratings.item_means.__getitem__)
    raters = {name: scores for name, scores in ratings.z_scores.items() if scores and not ratings.raters[name].constant}
    values = [-1, 1, *(z for scores in raters.values() for z in scores.values())]
    places = {item: round(_LEFT + (i + 0.5) / len(items) * (_RIGHT - _LEFT), 1) for i, item in enumerate(items)}
    scale = _Scale(places, math.floor(min(values) - 0.1), math.ceil(max(values) + 0.1))
    height = _BOTTOM + 78 + 22 * math.ceil((min(len(raters), _LEGEND_RATERS) + 1) / _LEGEND_COLUMNS)
    root = etree.Element(f"{{{_SVG}}}svg", nsmap={None: _SVG})  # type: ignore[dict-item]
    _set(root, viewBox=f"0 0 {_WIDTH} {height}", width=_WIDTH, height=height, role="img", fill=_MUTED)
    _set(root, font_family="Inter, system-ui, sans-serif", font_size=12)
    _add(root, "title", "Ratings of the contexts, as z-scores")
    _add(root, "rect", width=_WIDTH, height=height, fill="#fff")
    _add(root, "text", "Ratings of the contexts", x=24, y=32, font_size=17, font_weight=600, fill=_INK)
    _add(root, "text", _facts(ratings, len(raters)), x=24, y=53, font_size=13)
    _axes(root, scale)
    size = max(1.5, min(4.5, 300 / len(items)))
    for index, (name, scores) in enumerate(raters.items()):
        for item, z in scores.items():
            _add(_mark(root, index, places[item], scale.y(z), size), "title", f"{name}, item {item}: {z:+.2f}")
    line = " ".join(f"{places[item]},{scale.y(ratings.item_means[item])}" for item in items)
    _add(root, "polyline", points=line, fill="none", stroke=_INK, stroke_width=1.8, stroke_linejoin="round")
    _legend(root, list(raters))
    return etree.tostring(root, encoding="utf-8", xml_declaration=True, pretty_print=True)


def _facts(ratings: RatingsResponse, raters: int) -> str:
    above = sum(mean > 0 for mean in ratings.item_means.values())
    facts = [f"{above:,} of {len(ratings.item_means):,} items are above the mean"]
    if ratings.agreement is not None:
        facts.append(f"{raters:,} raters agree with α = {ratings.agreement:.2f}")
    if constant := sum(rater.constant for rater in ratings.raters.values()):
        facts.append(f"{constant:,} with constant scores left out")
    return " · ".join(facts)


def _axes(root: etree._Element, scale: _Scale) -> None:
    step = math.ceil((scale.high - scale.low) / 10)
    for z in range(math.ceil(scale.low / step) * step, scale.high + 1, step):
        _add(root, "path", d=f"M{_LEFT} {scale.y(z)}H{_RIGHT}", stroke=_GRID if z else _MUTED)
        _add(root, "text", f"{z:+}".replace("-", "−") if z else "0", x=_LEFT - 10, y=scale.y(z) + 4, text_anchor="end")
    _add(root, "text", "z-score", transform=f"translate(28 {(_TOP + _BOTTOM) / 2}) rotate(-90)", text_anchor="middle")
    room = (_RIGHT - _LEFT) / len(scale.places)
    is_labelled = len(scale.places) <= _MOST_LABELS and max(map(len, scale.places)) * 7 + 4 < room
    for item, x in scale.places.items() if is_labelled else ():
        _add(root, "text", item, x=x, y=_BOTTOM + 18, text_anchor="middle", font_size=11)
    caption, y = "Items, from the lowest mean to the highest", _BOTTOM + (40 if is_labelled else 26)
    _add(root, "text", caption, x=(_LEFT + _RIGHT) / 2, y=y, text_anchor="middle")


def _legend(root: etree._Element, raters: list[str]) -> None:
    for position, name in enumerate(["Mean", *raters[:_LEGEND_RATERS]]):
        row, column = divmod(position, _LEGEND_COLUMNS)
        x, y = _LEFT + 8 + column * (_RIGHT - _LEFT) // _LEGEND_COLUMNS, _BOTTOM + 72 + 22 * row
        if position:
            _mark(root, position - 1, x, y, 4.5)
        else:
            _add(root, "path", d=f"M{x - 8} {y}h16", stroke=_INK, stroke_width=1.8)
        label = name if len(name) <= _LONGEST_NAME else name[: _LONGEST_NAME - 1] + "…"
        _add(root, "text", label, x=x + 14, y=y + 4, fill=_INK)


def _mark(root: etree._Element, rater: int, x: float, y: float, size: float) -> etree._Element:
    shape, colour = _SHAPES[rater % len(_SHAPES)], _COLOURS[rater % len(_COLOURS)]
    return _add(root, "path", d=shape, transform=f"translate({x} {y}) scale({size:.2g})", fill=colour, opacity=0.8)


def _add(parent: etree._Element, tag: str, text: str | None = None, **attributes: object) -> etree._Element:
    element = etree.SubElement(parent, f"{{{_SVG}}}{tag}")
    # XML has no way to write a control character.
    element.text = text and "".join(character if character.isprintable() else " " for character in text)
    _set(element, **attributes)
    return element


def _set(element: etree._Element, **attributes: object) -> None:
    for name, value in attributes.items():
        element.set(name.replace("_", "-"), str(value))
