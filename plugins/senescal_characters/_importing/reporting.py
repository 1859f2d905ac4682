"""Say what an import read, and what it did not."""

from senescal import Context, Text, join, phrase
from senescal_characters._importing.findings import Findings, Unread
from senescal_characters._rules.character import Character
from senescal_characters._sheets.showing import status_text

MOST_LISTED = 25
_GROUPS = ("attribute", "ability", "discipline", "background", "virtue")


def summary(ctx: Context, character: Character, findings: Findings) -> list[Text]:
    groups = [trait.group for trait, dots in findings.draft.ratings.items() if dots or trait.group == "attribute"]
    read = [phrase(f"import-count-{group}", count=groups.count(group)) for group in _GROUPS if group in groups]
    read += [
        [phrase(f"label-{slot}"), " ", name] for slot in ("weapon", "armour") if (name := getattr(character, slot))
    ]
    read += [phrase("label-shield")] if character.shield else []
    own = ", ".join(trait.spanish for trait in character.own)
    return [
        phrase("import-read", what=join(", ", read)) if read else "",
        own and phrase("own-traits-noted", names=own),
        status_text(ctx, character),
    ]


def leftovers(findings: Findings) -> list[Text]:
    """What the import left out. It quotes the sheet, so only the sender may see it."""
    lines = list(findings.remarks)
    if headings := list(dict.fromkeys(findings.noted))[:MOST_LISTED]:
        lines.append(phrase("import-noted", headings=", ".join(headings)))
    # Those with a suggestion come first, since they are the likeliest to matter.
    unread = sorted(dict.fromkeys(findings.unread), key=lambda each: not each.suggestion)
    if unread:
        lines += [phrase("import-unread"), *map(_listed, unread[:MOST_LISTED])]
    if more := len(unread[MOST_LISTED:]):
        lines.append(phrase("import-unread-more", count=more))
    return lines


def _listed(unread: Unread) -> Text:
    return ["• ", unread.quote, [" ", phrase("import-suggestion", near=unread.suggestion)] if unread.suggestion else ""]
