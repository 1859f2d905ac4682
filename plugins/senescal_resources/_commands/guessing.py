"""What people mean by `/pasan 3 noches`, `/fin` and `/subir subterfugio`."""

import re

from senescal import fold, hookimpl
from senescal_characters import matching_traits
from senescal_resources._commands.reading import name_and_number
from senescal_resources._rules.costs import PHYSICAL

_NIGHTS = re.compile(r"(?:pasan?|pasaron|transcurren?|avanzar|saltar|skip|advance) (\d{1,4}) (?:noches?|nights?)")
_ENDS = ("fin", "terminar", "acabar", "finalizar", "end", "finish")
_ENDED = re.compile(r"(?:(?:del?|el|la|of|the) )*(?:(?P<fight>combate?|pelea|fight)|escena|scene)?")


@hookimpl
def senescal_guess_command(line: str) -> str | None:
    if nights := _NIGHTS.match(fold(line)):
        return f"/night +{nights[1]}"
    verb, _, rest = line.partition(" ")
    if verb in _ENDS and (ended := _ENDED.fullmatch(fold(rest))):
        return f"/{'combat' if ended['fight'] else 'scene'} {'end' if verb in ('end', 'finish') else 'fin'}"
    if verb not in ("subir", "raise"):
        return None
    traits = matching_traits(name_and_number(rest)[0])
    return f"/boost {rest}" if traits and traits[0].key in PHYSICAL else f"/xp {line}"
