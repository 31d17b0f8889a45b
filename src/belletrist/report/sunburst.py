"""Roget's classes, themes and concepts as rings of a sunburst."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from markupsafe import Markup

from belletrist.report.pages import render
from belletrist.report.palette import AGAINST, FOR
from belletrist.report.wording import theme_name
from belletrist.resources.roget import Concept

RADII = (44, 122, 232, 330)
_NEUTRAL = (239, 234, 222)
_MOST_CONCEPTS = 110
_TEXT_HEIGHT = 10.5
_LETTER_WIDTH = 6.3


@dataclass(frozen=True)
class Leaf:
    """A concept. Sizes and values are summed for its theme and class, whose angles they set."""

    concept: Concept
    size: float
    value: float


_LEVELS: tuple[Callable[[Leaf], str], ...] = (
    lambda leaf: leaf.concept.class_name,
    lambda leaf: theme_name(leaf.concept.theme),
)
# From a wedge's size and value: its shade from -1 to 1, and its tooltip.
Describe = Callable[[float, float], tuple[float, str]]


@dataclass(frozen=True)
class _Wedge:
    path: str
    colour: str
    tooltip: str
    label: str
    placement: str
    dark: bool


def sunburst(leaves: Sequence[Leaf], describe: Describe, caption: str) -> Markup:
    """An SVG figure. Leaves come in Roget's order."""
    drawn = [leaf for leaf in leaves if leaf.size > 0 or leaf.value]
    total = sum(leaf.size for leaf in drawn) or 1
    wedges = list(_ring(drawn, 0, 0.0, total, describe))
    return Markup(render("sunburst.svg", wedges=wedges, caption=caption, reach=RADII[-1] + 2))


def _ring(
    leaves: Sequence[Leaf], depth: int, start: float, total: float, describe: Describe
) -> Iterator[_Wedge]:
    for name, group in groupby(leaves, _LEVELS[depth]):
        members = list(group)
        share = sum(leaf.size for leaf in members) / total
        look = describe(share * total, sum(leaf.value for leaf in members))
        if share:
            yield _wedge(depth, start, start + share, name, *look)
            if depth == 0:
                yield from _ring(members, 1, start, total, describe)
            else:
                yield from _concepts(members, start, share, describe)
        start += share


def _concepts(
    leaves: Sequence[Leaf], start: float, share: float, describe: Describe
) -> Iterator[_Wedge]:
    """A theme's largest concepts, as many as can be labelled, in equal wedges."""
    used = sorted((leaf for leaf in leaves if leaf.size), key=lambda leaf: -leaf.size)
    shown = used[: max(1, int(share * _MOST_CONCEPTS))]
    step = share / len(shown)
    for n, leaf in enumerate(shown):
        look = describe(leaf.size, leaf.value)
        yield _wedge(2, start + n * step, start + (n + 1) * step, leaf.concept.name, *look)


def _wedge(depth: int, start: float, end: float, name: str, shade: float, details: str) -> _Wedge:
    inner, outer = RADII[depth], RADII[depth + 1]
    first, last = math.tau * start, math.tau * min(end, start + 0.9999)
    large = int(last - first > math.pi)

    def point(radius: float, angle: float) -> str:
        return f"{radius * math.sin(angle):.1f} {-radius * math.cos(angle):.1f}"

    path = (
        f"M{point(outer, first)}A{outer} {outer} 0 {large} 1 {point(outer, last)}"
        f"L{point(inner, last)}A{inner} {inner} 0 {large} 0 {point(inner, first)}Z"
    )
    middle, degrees = (inner + outer) / 2, math.degrees(first + last) / 2
    room = int((outer - inner) / _LETTER_WIDTH)
    label = name.removesuffix(" relations") if depth == 0 else name
    label = label if len(label) <= room else label[: room - 1] + "…"
    flip = " rotate(180)" if degrees > 180 else ""
    return _Wedge(
        path,
        _colour(shade),
        f"{name}: {details}",
        label if (last - first) * middle >= _TEXT_HEIGHT else "",
        f"rotate({degrees - 90:.1f}) translate({middle} 0){flip}",
        abs(shade) > 0.72,
    )


def _colour(shade: float) -> str:
    full, weight = bytes.fromhex((FOR if shade > 0 else AGAINST)[1:]), min(abs(shade), 1)
    mixed = (round(a + (b - a) * weight) for a, b in zip(_NEUTRAL, full, strict=True))
    return "#" + bytes(mixed).hex()
