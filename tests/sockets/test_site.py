"""How the page is put together and served."""

import re

import pytest

from bot.live.bundle import bundle

pytestmark = pytest.mark.sqlite_only


async def test_the_page_is_one_compressed_document_that_may_reach_only_its_own_server(world, live):
    async with live.session.get(live.url) as page:
        assert not re.findall(r'(?:src=|href=|url\()(?!"?(?:data:|#))\S+', await page.text())
    assert (page.headers["Content-Encoding"], page.content_type) == ("gzip", "text/html")
    assert page.content_length < 100_000
    policy = re.sub(r"'sha256-[^']+'", "HASH", page.headers["Content-Security-Policy"])
    assert re.fullmatch(
        r"default-src 'none'; script-src HASH HASH HASH; style-src HASH; img-src data:;"
        r" connect-src 'self' wss?://[^ ;]+; base-uri 'none'; form-action 'none'",
        policy,
    )
    async with live.session.get(live.url, headers={"If-None-Match": page.headers["ETag"]}) as again:
        assert again.status == 304
    for name in ("main.js", "..%2Fsite.py"):
        async with live.session.get(live.url + name) as missing:
            assert missing.status == 404


def test_a_bundle_has_each_needed_module_once_after_those_that_it_imports():
    sources = {
        "main.js": 'import {\n  a as first,\n} from "./a.js";\nimport { b } from "./b.js";\n// Why.\nb(first);\n',
        "a.js": 'import { b } from "./b.js";\n/**\n * What.\n */\nexport const a = b("// text");\n',
        "b.js": "/** @type {number} */ (count).toFixed();\nexport async function b() {}\n/** More. */\n",
        "unused.js": "export const c = 3;\n",
    }
    assert bundle(sources, "main.js").splitlines()[3:-1] == [
        '$modules["b.js"] = (() => {',
        *("/** @type {number} */ (count).toFixed();", "async function b() {}", "return { b };", "})();"),
        '$modules["a.js"] = (() => {',
        *('const { b } = $modules["b.js"];', 'const a = b("// text");', "return { a };", "})();"),
        '$modules["main.js"] = (() => {',
        *("const {", "  a: first,", '} = $modules["a.js"];', 'const { b } = $modules["b.js"];', "b(first);"),
        *("return {  };", "})();"),
    ]


@pytest.mark.parametrize(
    "source",
    [
        "export let count = 0;",
        "export default 1;",
        'import * as all from "./other.js";',
        'const later = import("./other.js");',
        'import { itself } from "./main.js";',
    ],
)
def test_a_module_whose_meaning_a_bundle_would_change_is_refused(source):
    with pytest.raises(ValueError, match=r"main\.js"):
        bundle({"main.js": source}, "main.js")
