"""`/susurrar`: a private line between a Narrador and a player."""

import re

from senescal import Audience, Context, Refusal, command, phrase, quote
from senescal._builtin.arguments import first_word, require_account

LONGEST_NAME = 6
TO = ("a", "al", "para", "to")
TO_THE_NARRATOR = ("narrador", "narradora", "storyteller")


@command(
    "susurrar",
    "whisper",
    examples=["/susurrar ana hueles a humo", "/whisper ana you smell smoke"],
    secret=True,
    takes="prose",
)
def whisper(ctx: Context) -> None:
    require_account(ctx)
    if not ctx.narrators:
        raise Refusal(phrase("no-narrator-yet"))
    person, text = _addressee(ctx)
    if ctx.is_narrator and not person:
        raise Refusal(phrase("whisper-to-whom"))
    if person and not (ctx.is_narrator or person in ctx.narrators):
        raise Refusal(phrase("whisper-only-narrators"))
    if not text:
        raise Refusal(phrase("whisper-what"))
    ctx.audience = Audience(people=(ctx.person.id, person) if person else (ctx.person.id,), narrators=not person)
    to = ctx.name_of(person) if person else phrase("the-narrator")
    ctx.say([phrase("whispered", name=ctx.person.name, to=to), "\n", quote(text)])


def _addressee(ctx: Context) -> tuple[str, str]:
    """The person whom the longest run of first words names, if any does, and the rest of the text."""
    word, rest = first_word(ctx.text)
    for text in [ctx.text, rest] if word in TO else [ctx.text]:
        if first_word(text)[0].rstrip(":,") in TO_THE_NARRATOR:
            return "", first_word(text)[1]
        for end in reversed([word.end() for word in re.finditer(r"\S+", text)][:LONGEST_NAME]):
            name = text[:end].rstrip(":,")
            # A player's whisper may well start with another character's name.
            found = ctx._people_called(name) if ctx.is_narrator else ctx._scope.people.called(name)
            if found[1:]:
                raise Refusal(phrase("whisper-which", name=name))
            if found:
                return found[0], text[end:].strip()
    return "", ctx.text
