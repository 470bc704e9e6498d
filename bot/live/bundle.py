"""Joins the page's ES modules into one script, so that a phone need not fetch them one after another.

It knows `import { a, b as c } from "./x.js";` and `export` before a const, function or class, and refuses the rest.
"""

import re
from collections.abc import Mapping
from graphlib import TopologicalSorter

_IMPORT = re.compile(r'^import \{([\w\s,]*)\} from "\./([\w-]+\.js)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export (?=(?:const|class|function|async function) (\w+))", re.MULTILINE)
_OTHER_FORM = re.compile(r"^(?:import|export)\b.*|.*\bimport[(.].*", re.MULTILINE)
_COMMENT_LINES = re.compile(r"^ *(?://.*|/\*(?:[^*]|\*(?!/))*\*/)\n", re.MULTILINE)


def bundle(sources: Mapping[str, str], entry: str) -> str:
    """Each module that `entry` needs becomes a function, and runs after those that it imports."""
    imports: dict[str, list[str]] = {}
    unread = [entry]
    while unread:
        if (name := unread.pop()) not in imports:
            imports[name] = [imported for _, imported in _IMPORT.findall(sources[name])]
            unread += imports[name]
    modules = (_as_function(name, sources[name]) for name in TopologicalSorter(imports).static_order())
    return f'"use strict";\n{{\nconst $modules = {{}};\n{"".join(modules)}}}\n'


def without_comments(source: str) -> str:
    """Of JavaScript or CSS. Only comments that have their lines to themselves go, which spares parsing."""
    return _COMMENT_LINES.sub("", source)


def _as_function(name: str, source: str) -> str:
    source = without_comments(source)
    exports = ", ".join(_EXPORT.findall(source))
    body = _IMPORT.sub(_as_destructuring, _EXPORT.sub("", source))
    if unknown := _OTHER_FORM.search(body):
        raise ValueError(f"{name} cannot be bundled because of: {unknown[0]}")
    return f'$modules["{name}"] = (() => {{\n{body}return {{ {exports} }};\n}})();\n'


def _as_destructuring(statement: re.Match[str]) -> str:
    names, module = statement.groups()
    return f'const {{{names.replace(" as ", ": ")}}} = $modules["{module}"];'
