"""The words that may follow any attack: `flanco`, `a la cabeza` and the like."""

import re

from senescal import Context, Refusal, fold, hookimpl, phrase
from senescal_combat import Declaration, Hit
from senescal_v20.manoeuvres._repertoire import name_of, repertoire_of, tag_of, tagged
from senescal_v20.manoeuvres._rules import Aim

_LEADING = r"(?:(?:y|a|al|de|en|por|desde|el|la|un|su|and|at|to|in|on|from|the) ){0,3}"


@hookimpl
def senescal_attack(ctx: Context, attack: Declaration) -> None:
    groups: dict[str, Aim] = {}
    for aim in repertoire_of(ctx).aims if attack.text else ():
        names = "|".join(re.escape(fold(name)) for name in aim.names)
        # After a sign the word is a trait of the sheet's own.
        rest, found = re.subn(rf"(?<![\w+-]){_LEADING}(?:{names})\b", " ", fold(attack.text))
        if not found:
            continue
        if aim.group and (other := groups.setdefault(aim.group, aim)) is not aim:
            raise Refusal(phrase("manoeuvre-two-aims", first=name_of(ctx, other), second=name_of(ctx, aim)))
        attack.text = rest
        attack.tags.append(tag_of(aim))
        attack.add(aim.dice, name_of(ctx, aim))
        attack.harder(aim.difficulty, name_of(ctx, aim))


@hookimpl
def senescal_hit(ctx: Context, hit: Hit) -> None:
    for aim in tagged(repertoire_of(ctx).aims, hit.tags):
        hit.add(aim.damage, name_of(ctx, aim))
        hit.meets_armour &= aim.meets_armour
