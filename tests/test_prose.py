import pytest

from warledger.web.prose import as_html

CHAPTER = """\
# The *third* day

We held the ridge - barely! See [the map][m]: Kâhl's **Hearthkyn** fell back <twice>.

- Ammunition: low
- Morale: ~~high~~ fair

> Not one step back.

"""


def test_a_story_of_the_greatest_length_is_still_markdown():
    times = 19_900 // len(CHAPTER)
    page = as_html(CHAPTER * times + "[m]: https://example.org/maps/ridge")
    for part in (
        "<h2>The <em>third</em> day</h2>",
        '<a href="https://example.org/maps/ridge">the map</a>',
        "&lt;twice&gt;",
        "<li>Morale: <s>high</s> fair</li>",
    ):
        assert page.count(part) == times


def test_a_long_link_reference_is_not_written_out_again_and_again():
    text = f"[far]: https://example.org/{'x' * 12_000}\n\n<b>{'[far] ' * 300}"
    page = as_html(text)
    assert len(page) < 2 * len(text)
    assert "&lt;b&gt;[far] [far]" in page
    assert "<a " not in page


@pytest.mark.parametrize("maze", ["[" * 19_000, "*_" * 9_000, ">" * 15 + " a\n" + "b\n" * 9_000])
def test_a_maze_of_marks_is_shown_as_it_was_typed(maze):
    assert as_html(f"*Lost* <here>\n\n{maze}").startswith("<p>*Lost* &lt;here&gt;</p>")
