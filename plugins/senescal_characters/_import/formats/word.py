"""Take the paragraphs and tables out of a Word file (.docx)."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from senescal_characters._import.formats.archives import tree_of
from senescal_characters._import.formats.pages import Block, Pages, PageTable, Row
from senescal_characters._import.reader.looks import Look, Run, inherited, shown

_BODY = re.compile(r"word/document\d*\.xml")
_MARGIN = re.compile(r"word/(?:header|footer|footnotes|endnotes)\d*\.xml")
_MARKS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_DEEPEST_LIST = 8
_SWITCHES = {"strike": "struck", "dstrike": "struck", "vanish": "hidden"}
# Tracked deletions, properties, and the second copy of a text box that Word saves for older programs.
_UNSEEN = ("del", "moveFrom", "pPr", "rPr", "sdtPr", "Fallback")


def is_word_file(parts: dict[str, bytes]) -> bool:
    return any(map(_BODY.fullmatch, parts))


def word_pages(parts: dict[str, bytes]) -> Pages:
    reader = _Reader(tree_of(parts.get("word/styles.xml", b"<styles/>")))
    body, margins = (
        [block for name in filter(wanted.fullmatch, parts) for block in reader.blocks(tree_of(parts[name]))]
        for wanted in (_BODY, _MARGIN)
    )
    return Pages(body, margins)


class _Reader:
    def __init__(self, styles: Element) -> None:
        self._styles = {
            style.get("styleId", "?"): (_setting(style, "basedOn"), _look(style)) for style in styles.iter("style")
        }

    def blocks(self, parent: Element) -> Iterator[Block]:
        for element in _find(parent, "p", "tbl"):
            if element.tag == "tbl":
                rows = (
                    row for row in _find(element, "tr") if not (_is_on(row, "trPr/del") or _is_on(row, "trPr/hidden"))
                )
                yield PageTable(list(map(self._row, rows)))
                continue
            look = {**_paper(parent), **inherited(self._styles, _setting(element, "pPr/pStyle")), **_paper(element)}
            text = shown(piece for run in _find(element, "r") for piece in self._pieces(run, look))
            yield (_indent(element) or look.get("indent", "")) + text
            for box in _find(element, "txbxContent"):
                yield from self.blocks(box)

    def _row(self, row: Element) -> Row:
        column, cells = int(_setting(row, "trPr/gridBefore") or 0), {}
        for cell in _find(row, "tc"):
            cells[column] = list(self.blocks(cell))
            column += max(int(_setting(cell, "tcPr/gridSpan") or 1), 1)
        return cells

    def _pieces(self, run: Element, paragraph: Look) -> Iterator[Run]:
        look = {**paragraph, **inherited(self._styles, _setting(run, "rPr/rStyle")), **_look(run)}
        for child in run:
            if child.tag == "sym":
                yield Run(chr(int(child.get("char", ""), 16) | 0xF000), look | {"font": child.get("font", "")})
            elif child.tag == "fldChar":
                yield Run(_form_field(child), look | {"font": ""})
            else:
                yield Run(child.text or "" if child.tag == "t" else _MARKS.get(child.tag, ""), look)


def _find(parent: Element, *tags: str) -> Iterator[Element]:
    """The outermost elements with those tags, among those that the page shows."""
    for child in parent:
        if child.tag in tags:
            yield child
        elif child.tag not in _UNSEEN and not _is_on(child, "sdtPr/showingPlcHdr"):
            yield from _find(child, *tags)


def _form_field(field: Element) -> str:
    """What a tick box or a list of the older kind of form shows."""
    if (box := field.find("ffData/checkBox")) is not None:
        return "□■"[_is_on(box, "default" if box.find("checked") is None else "checked")]
    if entries := field.findall("ffData/ddList/listEntry"):
        chosen = _setting(field, "ffData/ddList/result") or _setting(field, "ffData/ddList/default")
        return entries[int(chosen or 0)].get("val", "")
    return ""


def _indent(owner: Element) -> str:
    """What is indented under a Discipline is one of its paths or powers."""
    if owner.find("pPr/numPr") is not None and _setting(owner, "pPr/numPr/numId") != "0":
        return "  " * (1 + min(int(_setting(owner, "pPr/numPr/ilvl") or 0), _DEEPEST_LIST))
    margins = [each.get("left") or each.get("start", "") for each in owner.iterfind("pPr/ind")]
    return " " if any(margin.isdecimal() and int(margin) for margin in margins) else ""


def _look(owner: Element) -> Look:
    look = {"indent": indent} if owner.tag == "style" and (indent := _indent(owner)) else {}
    for each in owner.iterfind("rPr/*"):
        if each.tag == "rFonts" and (font := each.get("ascii") or each.get("asciiTheme")):
            look["font"] = font
        elif each.tag == "color":
            look["colour"] = f"#{each.get('val')}".removeprefix("#auto")
        elif each.tag in _SWITCHES:
            look[_SWITCHES[each.tag]] = "yes" if _is_on(each, ".") else look.get(_SWITCHES[each.tag], "")
    return look | _paper(owner)


def _paper(owner: Element) -> dict[str, str]:
    """The shading of a cell, a paragraph, a run or a style."""
    fill = next((each.get("fill", "auto") for each in owner.iterfind("*/shd")), "auto")
    return {} if fill == "auto" else {"paper": f"#{fill}"}


def _setting(owner: Element, path: str) -> str:
    element = owner.find(path)
    return "" if element is None else element.get("val", "")


def _is_on(owner: Element, path: str) -> bool:
    return owner.find(path) is not None and _setting(owner, path) not in ("0", "false", "off")
