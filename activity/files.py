"""The page and its files, packed once and served from memory."""

import gzip
import hashlib
import html
import json
from pathlib import Path
from string import Template
from typing import NamedTuple

import renderer
from activity.page_words import page_words
from activity.scenes.board_json import neighbours
from bastion.engine.cards import Suit
from bastion.words import _, languages, speaking
from renderer.themes import COLOURS, Theme

_PAGE = Path(__file__).with_name("page")
_FONT = Path(renderer.__file__).with_name("font") / "BarlowSemiCondensed-Bold.ttf"
_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
    ".ttf": "font/ttf",
    ".txt": "text/plain; charset=utf-8",
    ".webp": "image/webp",
}


class Packed(NamedTuple):
    content_type: str
    plain: bytes
    gzipped: bytes


class Files:
    def __init__(self, application_id: int | None) -> None:
        bodies = {
            path.relative_to(_PAGE).as_posix(): path.read_bytes()
            for path in sorted(_PAGE.rglob("*"))
            if path.suffix in _TYPES
        }
        bodies |= {"font.ttf": _FONT.read_bytes(), "themes.css": _themes().encode()}
        # The folder's name changes with its contents, so browsers and Discord's proxy may keep them for good.
        folder = hashlib.sha256(b"".join(bodies.values())).hexdigest()[:12]
        template = Template(bodies.pop("index.html").decode())
        # What is in a folder, such as the SDK, art and sound, is fetched only when the page asks for it.
        modules = [name for name in bodies if name.endswith(".js") and "/" not in name]
        preloads = "".join(f'<link rel="modulepreload" href="{folder}/{name}">' for name in modules)
        self.by_path = {f"/{folder}/{name}": _pack(name, body) for name, body in bodies.items()}
        self.pages: dict[str, Packed] = {}
        for code in languages():
            with speaking(code):
                opening = {
                    "words": page_words(),
                    "neighbours": neighbours(),
                    "application": application_id and str(application_id),
                }
                page = template.substitute(
                    language=code,
                    files=folder,
                    preloads=preloads,
                    opening=json.dumps(opening, ensure_ascii=False).replace("<", "\\u003c"),
                    waiting=html.escape(_("Setting the table…")),
                )
            self.pages[code] = _pack("index.html", page.encode())


def _pack(name: str, body: bytes) -> Packed:
    return Packed(_TYPES[Path(name).suffix], body, gzip.compress(body, mtime=0))


def _themes() -> str:
    rules = []
    for theme, colours in COLOURS.items():
        named = colours._asdict()
        named |= {suit.name.lower(): ink for suit, ink in zip(Suit, named.pop("suits"), strict=True)}
        selector = ":root" if theme is Theme.FOUR_COLOUR else f':root[data-theme="{theme}"]'
        rules.append(f"{selector}{{{''.join(f'--{name}:rgb{colour};' for name, colour in named.items())}}}")
    return "\n".join(rules)
