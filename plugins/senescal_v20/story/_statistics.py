"""`/estadisticas`: how the dice have treated each player, over the whole journal."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Annotated, Any

from senescal import Context, Text, bold, command, italic, join, phrase
from senescal_characters import Character
from senescal_characters.parameters import OnlyNames


@dataclass
class Tally:
    rolls: int = 0
    won: int = 0
    botches: int = 0
    hits: int = 0
    """The dice that reached the difficulty, whatever ones and Willpower then made of them."""
    expected: float = 0

    def count(self, roll: dict[str, Any]) -> None:
        faces, difficulty = roll["dice"], roll["difficulty"]
        self.rolls += 1
        self.won += roll["successes"] > 0
        self.botches += roll["botch"]
        self.hits += sum(face >= difficulty for face in faces)
        self.expected += len(faces) * (11 - difficulty) / 10

    def text(self, name: str) -> Text:
        counts = phrase("story-tally", rolls=self.rolls, won=self.won, botches=self.botches)
        luck = phrase("story-luck", hits=self.hits, expected=round(self.expected, 1))
        return ["🎲 ", bold(name), ": ", counts, "\n", italic(luck)]


@command("estadisticas", "stats", examples=["/estadisticas", "/estadisticas Yodok", "/stats"], shows=True, menu=False)
async def statistics(ctx: Context, who: Annotated[list[Character] | None, OnlyNames(looking=True)] = None) -> Text:
    by_character, by_person = defaultdict[str, Tally](Tally), defaultdict[str, Tally](Tally)
    amended: dict[str, list[int]] = {}
    async for result in ctx.journal("roll"):
        for roll in (each for each in reversed(result.events) if each["type"] == "roll"):
            # The journal is read backwards, so an amendment comes before the roll that it replaces.
            is_replaced = amended.get(result.channel) == roll["dice"]
            if is_replaced:
                del amended[result.channel]
            if roll.get("amends") or result.command == "corregir":  # Older stored data has no mark.
                amended[result.channel] = roll["dice"]
            if not is_replaced:
                key = roll["character_id"]
                (by_character[key] if key else by_person[result.person]).count(roll)
    characters = who or [each for key in by_character if (each := ctx.find(Character, key)) and each.owner]
    tallies = [(each.name, by_character[each.id]) for each in characters if ctx.knows(each)]
    tallies += [] if who else [(ctx.name_of(person), tally) for person, tally in by_person.items() if person]
    lines = [tally.text(name) for name, tally in sorted(tallies, key=lambda each: each[0]) if tally.rolls]
    return join("\n", lines) or phrase("story-no-rolls")
