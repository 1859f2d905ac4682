"""Say what an import assumed, and what it did not read."""

from collections.abc import Collection

from senescal import Context, Text, phrase
from senescal_characters._importing.reader.fields import Unread
from senescal_characters._importing.reader.findings import Findings
from senescal_characters._rules.character import Character
from senescal_characters._rules.roads import VIRTUE_PAIRS
from senescal_characters._rules.traits import TRAITS
from senescal_characters._sheets.draft import Draft
from senescal_characters._sheets.showing import rated_traits

MOST_LISTED = 25
_AT_ONE = ("attribute", "virtue")


def open_virtues(character: Character, assumed: Collection[str]) -> list[tuple[str, str]]:
    """For each pair that the sheet left open: the key of the Virtue that the character has, and the other's."""
    pairs = [pair for pair in VIRTUE_PAIRS if any(key in assumed for key in pair)]
    either_way = [each for first, second in pairs for each in ((first, second), (second, first))]
    return [(held, other) for held, other in either_way if held in character.traits and not character.traits.get(other)]


def choices_made(ctx: Context, character: Character, draft: Draft, assumed: Collection[str]) -> list[Text]:
    """The assumptions that a button can change."""
    lines = [phrase(f"import-assumed-{character.kind}")] if "kind" in assumed else []
    for held, other in open_virtues(character, assumed):
        names = {"held": TRAITS[held].name(ctx.language), "other": TRAITS[other].name(ctx.language)}
        lines.append(phrase("import-assumed-virtue", dots=character.dots(held), **names))
    if "generation" in assumed and character.kind == "vampire":
        how = "missing" if draft.generation is None else "worked-out"
        lines.append(phrase(f"import-generation-{how}", generation=character.generation))
    return [["❔ ", line] for line in lines]


def defaults_used(ctx: Context, character: Character) -> list[Text]:
    """What a new character's sheet left out."""
    shown = [trait for traits in rated_traits(character).values() for trait in traits]
    unrated = [
        trait.name(ctx.language) for trait in shown if trait.key not in character.traits and trait.group in _AT_ONE
    ]
    lines = [phrase("import-left-at-one", count=len(unrated), names=", ".join(unrated))] if unrated else []
    if "willpower" not in character.traits:
        lines.append(phrase("import-willpower-from-courage", dots=character.dots("willpower")))
    # A player's character gets a reminder of its own.
    if "humanity" not in character.traits and character.kind == "vampire" and not character.owner:
        lines.append(phrase("import-no-humanity", name=character.name))
    return [["❔ ", line] for line in lines]


def leftovers(findings: Findings) -> list[Text]:
    """What the import left out. It quotes the sheet, so only the sender may see it."""
    lines = list(findings.remarks)
    if headings := list(dict.fromkeys(findings.noted)):
        lines += [phrase("import-noted", headings=", ".join(headings[:MOST_LISTED])), *_how_many_more(headings)]
    if unread := _unread(findings):
        lines += [phrase("import-unread"), *map(_listed, unread[:MOST_LISTED]), *_how_many_more(unread)]
    return lines


def whole_list(ctx: Context, findings: Findings) -> str:
    """All that was not understood, if it is more than `leftovers` lists."""
    unread = _unread(findings)
    return "".join(f"{ctx.plain(_listed(each))}\n" for each in unread) if len(unread) > MOST_LISTED else ""


def _unread(findings: Findings) -> list[Unread]:
    """Those with a suggestion come first, since they are the likeliest to matter."""
    return sorted(dict.fromkeys(findings.unread), key=lambda each: not each.suggestion)


def _how_many_more(items: Collection[object]) -> list[Text]:
    return [phrase("import-unread-more", count=len(items) - MOST_LISTED)] if len(items) > MOST_LISTED else []


def _listed(unread: Unread) -> Text:
    return ["• ", unread.quote, [" ", phrase("import-suggestion", near=unread.suggestion)] if unread.suggestion else ""]
