"""What a lesson in a link must do in any host. `site` has `page_url`."""

import re
from datetime import date
from urllib.parse import urlsplit

from playwright.sync_api import expect

from cardlab.results.linked.link import link_to
from tests.browser.homework import press
from tests.results.linked import LESSON

DOT = "data:image/gif;base64,R0lGODlhAQABAAAAACH5BAEKAAEALAAAAAABAAEAAAICTAEAOw=="
SVG = "PHN2ZyB4bWxucz0iaHR0cDovL3d3dy53My5vcmcvMjAwMC9zdmciLz4="
_TRICKS = (
    '<script>window.ran=1</script> <img src="OTHERa.png" onerror="window.ran=1"> '
    "<style>*{}</style> "
    "[a](javascript:window.ran=1) ![b](OTHERb.png) ![c](../icon.png) <iframe src=OTHER></iframe> "
    f"![d](data:image/svg+xml;base64,{SVG}) ![e](data:image/png;base64,{SVG}) "
    r"$\text{<img src=x onerror=window.ran=1>} \href{OTHER}{x} \style{position:fixed}{y}$ "
    r"$\class{cl-site-header}{z} \color{url(OTHER)}{w}$"
)
HOSTILE = f"""# Two counters

## {_TRICKS}

{_TRICKS} [Your school](OTHERlogin) ![A dot]({DOT})

- {_TRICKS}

```question
text: {_TRICKS}
choices:
  - one {_TRICKS}
  - two
answer: two
hint: {_TRICKS}
```

```question
text: Fill it in.
tree: <b>rain</b> = 0.3; dry
labels: <script>1</script>
```

```ask
text: Why is the second chance smaller?
```
"""
_OUT_OF_PLACE = """script, iframe, style, [onerror], [class~=cl-site-header], math [href],
    math [class], math [style], img:not([src^='data:image/gif']), a:not([href$=login])"""
# It is the test that makes these, to show that the page would stop them.
_BLOCKED = """async (other) => {
    const seen = new Set();
    addEventListener("securitypolicyviolation", (event) => seen.add(event.effectiveDirective));
    document.body.appendChild(document.createElement("script")).text = "window.ran = 1";
    document.body.insertAdjacentHTML("beforeend", `<img src="${other}" onerror="window.ran = 1">`);
    await fetch(other).catch(() => {});
    while (seen.size < 4) await new Promise(requestAnimationFrame);
    return [...seen].sort();
}"""


def link(site, text=LESSON):
    return link_to(site.page_url("open.ipynb"), text, date(2031, 1, 6))


def start(page, address):
    """Answers the prediction and the question, and writes something."""
    page.goto(address)
    press(page, "Yes")
    press(page, "Next: Without putting back")
    page.get_by_label("Your answer").fill("1/2")
    press(page, "Check")
    expect(page.get_by_text("✓ Right.")).to_be_visible()
    page.get_by_label("Why is the second").fill("One has gone.")
    expect(page.get_by_label("Without putting back (done)")).to_be_visible()


def stored(page):
    return page.evaluate("cardlabWork.site.everything()")


def a_strangers_link_does_no_harm(site, page, other):
    """`other` is the address of another server."""
    asked = []
    page.context.on("response", lambda response: asked.append(response.url))
    page.context.on("request", lambda request: asked.append(request.url))
    start(page, link(site))
    before, here = stored(page), page.url.partition("#")[0]
    hostile = link_to(here, HOSTILE.replace("OTHER", other))
    page.goto(hostile)  # only the fragment changes, and it claims the other lesson's query
    step = page.locator(".cl-whole-step")
    expect(step.get_by_alt_text("A dot")).to_be_visible()
    step.get_by_role("button", name="Hint").first.click()
    expect(step.get_by_text("Hint:")).to_be_visible()
    expect(step.locator(_OUT_OF_PLACE)).to_have_count(0)
    expect(step).to_contain_text(f"Your school ({urlsplit(other).netloc})")
    expect(page.get_by_role("heading", level=1)).to_contain_text("From a link")
    expect(page.get_by_label("Why is the second")).to_have_value("")
    page.get_by_label("Why is the second").fill("Mine now.")
    expect(page.get_by_text("9 of 2,000")).to_be_visible()
    assert {urlsplit(url).netloc for url in asked if url.startswith("http")} == {
        urlsplit(here).netloc
    }
    assert page.evaluate(_BLOCKED, other) == [
        "connect-src",
        "img-src",
        "script-src-attr",
        "script-src-elem",
    ]
    assert page.evaluate("window.ran") is None

    page.goto(re.sub(r"\w+$", here[-24:], hostile))  # it claims the other's check too
    expect(page.get_by_text("This link is damaged")).to_be_visible()
    page.get_by_role("heading", name="Open a lesson").click()
    assert before.items() <= stored(page).items()
