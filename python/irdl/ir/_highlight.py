"""The text of IR as HTML, for notebooks."""

from __future__ import annotations

import html
import re

_TOKEN = re.compile(
    r"""(?P<comment>//.*)
      | (?P<string>"(?:[^"\\\n]|\\.)*")
      | (?P<value>[%^][\w$.#-]+)
      | (?P<symbol>[@#][\w$.]+)
      | (?P<type>![\w$.]+ | \b(?:[su]?i\d+|b?f\d\w*|index|tensor|memref|vector|complex)\b(?!\.))
      | (?P<op>\b(?:[a-z_]\w*\.[\w.]+|module|return|call)\b)
      | (?P<number>\b\d[\w.]*)""",
    re.VERBOSE,
)

# These can be read on a light page and on a dark one.
_COLOURS = {
    "comment": "#808080",
    "string": "#c5523b",
    "value": "#2f7fd1",
    "symbol": "#a8741a",
    "type": "#1f9182",
    "op": "#a155d6",
    "number": "#4c9a2a",
}


def highlighted(text: str) -> str:
    parts = []
    end = 0
    for token in _TOKEN.finditer(text):
        parts.append(html.escape(text[end : token.start()]))
        parts.append(f'<span style="color:{_COLOURS[str(token.lastgroup)]}">{html.escape(token[0])}</span>')
        end = token.end()
    parts.append(html.escape(text[end:]))
    return f"<pre>{''.join(parts)}</pre>"
