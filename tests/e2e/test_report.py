"""The report as headless Chromium lays it out."""

import html
import json
import re

import pytest

from tests.audit import sample
from tests.audit.evidence import HOSTILE, fill_with

pytestmark = pytest.mark.e2e

# A frame can be narrower than the smallest window, and the page around it may run a script.
PROBE = """\
<iframe src="report.html" style="width: WIDTHpx; height: 800px" onload="probe(this)"></iframe>
<pre></pre>
<script>
function probe(frame) {
  const page = frame.contentDocument, style = frame.contentWindow.getComputedStyle;
  page.querySelectorAll("details").forEach(one => one.open = true);
  const backdrop = one => {
    const colour = style(one).backgroundColor;
    return colour === "rgba(0, 0, 0, 0)" ? backdrop(one.parentElement) : colour;
  };
  const hasText = one => [...one.childNodes].some(n => n.nodeType === 3 && n.data.trim());
  const written = [...page.body.querySelectorAll("*")].filter(hasText);
  const widths = query => [...page.querySelectorAll(query)].map(one => one.offsetWidth);
  document.querySelector("pre").textContent = JSON.stringify({
    overflow: page.documentElement.scrollWidth - page.documentElement.clientWidth,
    background: backdrop(page.body),
    colours: written.map(one => [style(one).color, backdrop(one)]),
    smallest: Math.min(...written.map(one => parseFloat(style(one).fontSize))),
    bars: widths(".meter .fires"),
    foreign: page.querySelectorAll("script, img, link, iframe").length,
    text: page.body.innerText,
  });
}
</script>
"""


def look(sandbox, width, dark=False):
    sandbox.watchtower("report", "-o", "report.html")
    probe = sandbox.write("probe.html", PROBE.replace("WIDTH", str(width)))
    scheme = f"--blink-settings=preferredColorScheme={0 if dark else 1}"
    flags = scheme, "--allow-file-access-from-files", "--dump-dom"
    dom = sandbox.run(*sample.CHROMIUM, *flags, probe.as_uri()).stdout
    return json.loads(html.unescape(re.search("<pre>(.*?)</pre>", dom, re.DOTALL)[1]))


def luminance(colour):
    channels = (int(value) / 255 for value in re.findall(r"\d+", colour))
    red, green, blue = (c / 12.92 if c < 0.04 else ((c + 0.055) / 1.055) ** 2.4 for c in channels)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(colours):
    darker, lighter = sorted(map(luminance, colours))
    return (lighter + 0.05) / (darker + 0.05)


@pytest.mark.parametrize(("width", "dark"), [(1200, False), (340, True)])
def test_it_is_readable(empty_repo, width, dark):
    sample.fill(empty_repo)
    seen = look(empty_repo, width, dark)
    assert seen["overflow"] == 0
    assert (luminance(seen["background"]) < 0.1) == dark
    assert min(map(contrast, seen["colours"])) >= 4.5  # WCAG AA
    assert seen["smallest"] >= 11
    assert "contains null values" in seen["text"]
    fires = sorted(entry["fires"] for entry in empty_repo.totals()["dimensions"].values())
    drawn = [bar / max(seen["bars"]) for bar in sorted(seen["bars"])]
    assert drawn == pytest.approx([0, *(count / fires[-1] for count in fires)], abs=0.02)


def test_hostile_and_long_text_stays_text_inside_the_screen(project):
    fill_with(HOSTILE + "W" * 300, project)
    seen = look(project, 340)
    assert (seen["foreign"], seen["overflow"]) == (0, 0)
    assert '<script>alert(1)</script><img src=x onerror="alert(2)"> | a' in seen["text"]
