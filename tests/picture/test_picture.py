"""The web picture, checked by really drawing it."""

import json
import sys
from io import BytesIO
from itertools import combinations, pairwise
from random import Random

import pytest
from PIL import Image, ImageColor

import worker
from picture import painter, palette
from picture.canvas import Canvas
from picture.geometry import Box, resampled
from picture.layout import lay_out
from picture.line_styles import LinePainter
from picture.page import draw_page
from picture.painter import paint, problem
from picture.text import undrawable, wrapped
from picture.web import MOST_LINES, MOST_PEOPLE, Line, nearest_part
from picture.wording import alt_text
from rules.errors import Refusal
from rules.strands import Direction, Suit

NO_FONT_HAS = "\u0379"
LOVERS = [Line("Francesca", "Marco", Suit.CUPS, Direction.FORWARD)]
AWKWARD_NAMES = [
    "<b>bold</b>",
    "<b>",
    "\\N",
    "a\\nb\\l",
    "ends in \\",
    'a "quote"',
    '"]; x->y',
    "&amp;",
    "&#65;",
    "page",
    "李小龙",
    "مريم",
    "W" * 64,
    "Maria Annunziata di Villanova e Caligari",
]


def web(people, strands):
    random = Random(people)
    names = [f"{random.choice(['Vito', 'Lucrezia', 'Don Alessandro'])} {n}" for n in range(people)]
    lines = {}
    while len(lines) < strands:
        first = names[len(lines) % people]
        second = random.choice(names)
        suit = random.choice(list(Suit))
        direction = random.choice([*Direction, None])
        if first != second:
            lines[frozenset((first, second)), suit] = Line(first, second, suit, direction)
    return list(lines.values())


def chain(names):
    return [Line(first, second, Suit.RODS, None) for first, second in pairwise(names)]


def layout_of(lines, centre=None):
    part = nearest_part(lines, centre)
    assert part.is_whole
    return lay_out(part)


def texts_as_set(canvas):
    """Each text as Graphviz itself placed it: its letters, and its box."""
    _page, *nodes = json.loads(canvas.graph().draw(format="json", prog="nop2"))["objects"]
    return [(letters_of(node), box_of(node)) for node in nodes]


def letters_of(node):
    reported = "".join(step.get("text", "") for step in node["_ldraw_"])
    return reported.replace("\\\\", "\\")  # Graphviz doubles each backslash when it reports it.


def box_of(node):
    across, up = map(float, node["pos"].split(","))
    return Box(complex(across, up), float(node["width"]) * 72, float(node["height"]) * 72)


def overlap(first, second):
    apart = first.middle - second.middle
    overlap_across = (first.width + second.width) / 2 - abs(apart.real)
    overlap_up = (first.height + second.height) / 2 - abs(apart.imag)
    return overlap_across > 1 and overlap_up > 1


@pytest.fixture(
    scope="module",
    params=[web(8, 14), web(60, 150), chain(AWKWARD_NAMES)],
    ids=["8 people", "60 people", "awkward names"],
)
def laid_out(request):
    return request.param, layout_of(request.param, request.param[0].first)


def test_no_text_lies_over_another(laid_out):
    _, layout = laid_out
    texts = texts_as_set(draw_page(layout, "The web of " + "W" * 64, "Her journal " * 9, "Note."))
    assert len(texts) > len(layout.names)
    for (first_text, first_box), (second_text, second_box) in combinations(texts, 2):
        assert not overlap(first_box, second_box), (first_text, second_text)


def test_every_name_is_set_as_typed(laid_out):
    lines, layout = laid_out
    drawn = {text.replace(" ", "") for text, _ in texts_as_set(draw_page(layout, "<i>", "", ""))}
    names = {name.replace(" ", "") for line in lines for name in (line.first, line.second)}
    assert names | {"<i>"} <= drawn


def test_every_strand_runs_from_its_first_person_to_its_second(laid_out):
    lines, layout = laid_out
    boxes = {"".join(name.text.rows).replace(" ", ""): name.box for name in layout.names}
    assert len(layout.edges) == len(lines)
    for edge in layout.edges:
        assert 0 < boxes[edge.line.first.replace(" ", "")].distance(edge.path[0]) < 6
        assert 0 < boxes[edge.line.second.replace(" ", "")].distance(edge.path[-1]) < 6


def test_the_centre_is_marked_and_nearest_the_middle(laid_out):
    _, layout = laid_out
    [centre] = [name for name in layout.names if name.is_centre]
    assert centre is min(layout.names, key=lambda name: abs(name.box.middle))


def test_four_strands_between_two_people_keep_apart():
    layout = layout_of([Line("A", "B", suit, Direction.MUTUAL) for suit in Suit])
    for first, second in combinations(layout.edges, 2):
        assert min(abs(a - b) for a in first.path[::5] for b in second.path) > 12


@pytest.mark.parametrize(
    ("direction", "expected"),
    [
        (None, [False, False]),
        (Direction.FORWARD, [False, True]),
        (Direction.BACKWARD, [True, False]),
        (Direction.MUTUAL, [True, True]),
    ],
)
def test_arrowheads_are_at_the_known_ends(direction, expected):
    canvas = Canvas(Box(0, 200, 40), 200, palette.BACKGROUND)
    pen = LinePainter(canvas)
    pen.draw(resampled([-90 + 0j, 90 + 0j]), Suit.CUPS, direction)
    pen.finish()
    image = Image.open(BytesIO(canvas.png())).convert("RGB")
    colour = ImageColor.getrgb(palette.SUIT_COLOURS[Suit.CUPS])
    beside_the_edge = [image.getpixel((x, 16)) for x in (24, 174)]
    assert [pixel == colour for pixel in beside_the_edge] == expected


def test_wrapping_keeps_accents_on_their_letters():
    assert wrapped("e\u0301" * 20, 10) == ("e\u0301" * 10,) * 2


def test_a_large_web_shows_those_nearest_the_centre():
    part = nearest_part(chain([str(n) for n in range(5000)]), "2500")
    assert len(part.people) == MOST_PEOPLE
    assert max(abs(int(name) - 2500) for name in part.people) == MOST_PEOPLE // 2


def test_without_a_centre_a_large_web_is_centred_on_the_best_connected():
    names = [str(n) for n in range(200)]
    hub = [Line("Hub", name, Suit.COINS, None) for name in names[100:110]]
    assert nearest_part(chain(names) + hub, None).centre == "Hub"


def test_a_tangle_loses_people_but_no_strand_between_those_shown():
    lines = [Line(a, b, suit, None) for a, b in combinations("ABCDEFGHIJKL", 2) for suit in Suit]
    part = nearest_part(lines, "L")
    assert not part.is_whole
    assert len(part.lines) == 4 * len(list(combinations(part.people, 2))) <= MOST_LINES


def test_alt_text_keeps_direction_and_fits():
    assert "Francesca loves Marco" in alt_text("Web", "", nearest_part(LOVERS, "Marco"))
    alt = alt_text("Web", "Today", nearest_part(web(60, 150), None))
    assert len(alt) <= 1024
    assert alt.endswith("more strands.")


async def test_the_same_web_makes_the_same_picture_from_any_directory(tmp_path, monkeypatch):
    lines = web(8, 14)
    first = await paint("Web", "Today", lines)
    monkeypatch.chdir(tmp_path)
    assert await paint("Web", "Today", lines[::-1]) == first
    assert first.notes == ()
    width, height = Image.open(BytesIO(first.png)).size
    assert 1 <= height / width < 1.4


async def test_a_partial_picture_says_so():
    picture = await paint("Web", "", chain([str(n) for n in range(5000)]), "7")
    [note] = picture.notes
    assert "nearest 60 of 5,000 people, around 7" in note
    assert "nearest 60 of 5,000" in picture.alt


async def test_an_empty_web_is_still_a_picture():
    picture = await paint("Web", "", [], "Marco")
    assert picture.alt == "Web. No strands yet."
    assert picture.notes == ("Marco has no strands in this web.",)


async def test_a_name_with_no_font_is_explained():
    picture = await paint("Web", "", chain(["Zoë", f"Li{NO_FONT_HAS}"]))
    [note] = picture.notes
    assert f"no font for some letters in Li{NO_FONT_HAS}," in note


def test_latin_letters_are_not_taken_for_boxes():
    assert undrawable("".join(map(chr, range(0x17F))) + "\u200d\ufe0f") == frozenset()
    assert problem() is None


@pytest.mark.skipif(sys.platform != "linux", reason="Fonts are hidden through fontconfig.")
async def test_a_host_with_no_fonts_is_told_what_to_install(tmp_path, monkeypatch):
    (tmp_path / "fonts.conf").write_text("<fontconfig></fontconfig>")
    monkeypatch.setattr(worker, "fork_server", None)  # A running one has the old environment.
    monkeypatch.setenv("FONTCONFIG_FILE", str(tmp_path / "fonts.conf"))
    assert "fonts-dejavu-core" in problem()
    with pytest.raises(Refusal, match="no fonts"):
        await paint("Web", "", LOVERS)


async def test_a_slow_drawing_is_refused(monkeypatch):
    monkeypatch.setattr(painter, "TIMEOUT_SECONDS", 0.001)
    with pytest.raises(Refusal, match="too long"):
        await paint("Web", "", LOVERS)


async def test_a_crashed_drawing_is_refused(monkeypatch):
    monkeypatch.setattr(painter, "_draw", int)
    with pytest.raises(Refusal, match="could not be drawn"):
        await paint("Web", "", LOVERS)


async def test_a_host_with_no_graphviz_is_told_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "pygraphviz", None)
    assert "pip install pygraphviz" in problem()
    with pytest.raises(Refusal, match="no Graphviz"):
        await paint("Web", "", LOVERS)
