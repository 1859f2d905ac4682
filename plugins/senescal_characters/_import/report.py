"""The report of an import, and the buttons that correct what it assumed."""

from collections.abc import Collection

from senescal import Audience, Choice, Context, Refusal, Text, command, join, phrase
from senescal_characters._character import Character, Kind
from senescal_characters._import.reader.fields import Unread
from senescal_characters._import.reader.findings import Findings
from senescal_characters._import.updates import PLACING, Provisional, fill_pools
from senescal_characters._lineage import VIRTUE_PAIRS
from senescal_characters._lore import TRAITS
from senescal_characters._roster import Player, remove_character, require_control
from senescal_characters._sheet.draft import KINDS, Draft
from senescal_characters._sheet.edits import write_changes
from senescal_characters._sheet.views import edits_text, kind_text, rated_traits, status_text
from senescal_characters._status import guarded, is_guarded, named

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


_KINDS: dict[Kind, str] = {"vampire": "🧛", "ghoul": "🩸", "mortal": "🧑"}
_VIRTUES = {"conscience": "😇", "conviction": "⚖️", "self_control": "🧘", "instinct": "🐺"}
_GENERATIONS = {8: "🕗", 9: "🕘", 10: "🕙", 11: "🕚", 12: "🕛", 13: "🕐"}

Button = tuple[str, Text, str]
"""An emoji, a label, and what `/amend_import` is to do."""


def announce(ctx: Context, character: Character, provisional: Provisional, news: Text, details: Text) -> None:
    """Tell the table, with the buttons. Their labels give a sheet away, so they go wherever its numbers do."""
    details = [details, "\n", phrase("import-anything-wrong")]  # a Matrix poll repeats the last line
    ctx.say([news, guarded(ctx, character, details)])
    buttons = _buttons(ctx, character, provisional)
    if is_guarded(ctx, character) and not ctx.private:
        _offer_in_private(ctx, character, provisional, [news, details], buttons)
    else:
        _offer(ctx, character, provisional, buttons)


@command("amend_import", hidden=True, takes="prose")
def amend_import(ctx: Context) -> None:
    character_id, import_id, what, value = [*ctx.text.split(), ""][:4]
    if not (character := ctx.find(Character, character_id)):
        raise Refusal(phrase("unknown-character"))
    require_control(ctx, character)
    if not (provisional := ctx.find(Provisional, character_id)):
        raise Refusal(phrase("import-in-play", name=named(character)))
    if provisional.id != import_id:
        raise Refusal(phrase("import-superseded", name=named(character)))
    if what == "back":
        _take_back(ctx, character, provisional)
    elif value:
        _change(ctx, character, provisional, what, value)
    else:
        ctx.reply(phrase("import-which-generation", name=character.name))
        generations = [
            (emoji, phrase("kind-vampire", generation=number), f"generation {number}")
            for number, emoji in _GENERATIONS.items()
        ]
        _offer(ctx, character, provisional, generations)


def _change(ctx: Context, character: Character, provisional: Provisional, what: str, value: str) -> None:
    before, draft = character.model_copy(deep=True), Draft()
    told: Text = ""
    if what == "virtue":
        told = _swap_virtue(ctx, character, provisional, value)
    elif what == "kind":
        draft.kind = KINDS[value]
    else:
        draft.generation = int(value)
    write_changes(ctx, character, draft)
    if not told:
        if not provisional.before:
            fill_pools(character, provisional.blood, provisional.vitae)
        told = [kind_text(character), "\n", status_text(ctx, character)]
    news = phrase("sheet-unchanged" if character == before else "import-updated", name=named(character))
    announce(ctx, character, provisional, news, ["\n", told])


def _swap_virtue(ctx: Context, character: Character, provisional: Provisional, wanted: str) -> Text:
    name = TRAITS[wanted].name(ctx.language)
    held = next((held for held, other in open_virtues(character, provisional.assumed) if other == wanted), None)
    if not held:
        raise Refusal(phrase("sheet-unchanged", name=named(character)))
    character.traits[wanted] = character.traits.pop(held)
    if held in character.specialties:
        character.specialties[wanted] = character.specialties.pop(held)
    return f"{TRAITS[held].name(ctx.language)} → {name} {character.traits[wanted]}"


def _take_back(ctx: Context, character: Character, provisional: Provisional) -> None:
    ctx.delete(Provisional, character.id)
    if provisional.before:
        restored = provisional.before.model_copy(update=character.model_dump(include={"owner", *PLACING}))
        ctx.put(restored, character.id)
        edits = join(", ", edits_text(ctx, character, restored))
        ctx.say(join("\n", [phrase("import-restored", name=named(character)), guarded(ctx, character, edits)]))
        return
    ctx.say(phrase("sheet-deleted", name=named(character)))
    former = ctx.find(Character, provisional.played_before)
    if former and former.owner and former.owner == character.owner:
        player = ctx.state(Player, former.owner)
        player.active = former.id if player.active == character.id else player.active
    remove_character(ctx, character)


def _buttons(ctx: Context, character: Character, provisional: Provisional) -> list[Button]:
    buttons: list[Button] = []
    if "kind" in provisional.assumed:
        others = [kind for kind in _KINDS if kind != character.kind]
        buttons += [(_KINDS[kind], phrase(f"import-is-{kind}"), f"kind {kind}") for kind in others]
    for held, other in open_virtues(character, provisional.assumed):
        label = f"{TRAITS[other].name(ctx.language)} {character.dots(held)}"
        buttons.append((_VIRTUES[other], label, f"virtue {other}"))
    if "generation" in provisional.assumed and character.kind == "vampire":
        buttons.append(("🧬", phrase("import-other-generation"), "generation"))
    return buttons


def _offer(ctx: Context, character: Character, provisional: Provisional, buttons: list[Button]) -> None:
    allowed = [[character.owner], ctx.narrators] if character.owner else [ctx.narrators]
    choices = [
        Choice(emoji, label, f"/amend_import {character.id} {provisional.id} {action}", people)
        for emoji, label, action in [*buttons, ("↩️", phrase("import-take-back"), "back")]
        for people in allowed
    ]
    ctx.offer(f"characters.import {character.id}", choices, built_in=True)


def _offer_in_private(
    ctx: Context, character: Character, provisional: Provisional, text: Text, buttons: list[Button]
) -> None:
    ctx.reply(phrase("import-details-in-private"))
    table, ctx.audience = ctx.audience, Audience(people=(ctx.person.id,))
    ctx.say(text, to=ctx.audience)
    _offer(ctx, character, provisional, buttons)
    ctx.audience = table
