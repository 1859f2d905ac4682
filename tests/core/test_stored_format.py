"""The shape of everything that is stored, defaults included: most are left out of the stored text.
Hidden commands count too, because stored buttons and timers hold their names.

A line that changes or goes needs a migration. To accept added ones: python -m tests.core.test_stored_format
"""

import dataclasses
import typing
from pathlib import Path

from pydantic import BaseModel

from senescal import Audience, Record
from senescal._host.host import Host
from senescal._model.letters import Enclosure, Stored
from senescal._model.moves import Line
from senescal._protocol import arrivals
from senescal.adapter import Button, Place, Sender, Span
from senescal_combat import Armour, Weapon

KEPT = Path(__file__).with_name("stored_format.txt")


def descendants(kind):
    return [each for child in kind.__subclasses__() for each in (child, *descendants(child))]


def fields(kind):
    if issubclass(kind, BaseModel):
        return [(name, "required" if each.is_required() else each.default) for name, each in kind.model_fields.items()]
    if dataclasses.is_dataclass(kind):
        return [
            (each.name, "required" if each.default is dataclasses.MISSING else each.default)
            for each in dataclasses.fields(kind)
        ]
    return [(f"{place}.{name}", kind._field_defaults.get(name, "required")) for place, name in enumerate(kind._fields)]


def hidden_commands(host):
    commands = [each for plugin in host.plugins for each in plugin.commands if each.hidden]
    return {f"hidden command {name}" for each in commands for name in each.names}


def stored_format():
    host = Host()
    ours = [each for each in (*descendants(Record), *descendants(Stored)) if each.__module__.startswith("senescal")]
    ours = [each for each in ours if "dropin" not in each.__module__ and "_operations" not in each.__module__]
    incoming = [*typing.get_args(typing.get_args(arrivals.Arrival)[0]), arrivals.Attachment]
    kinds = [*ours, *incoming, Line, Audience, Weapon, Armour, Button, Enclosure, Place, Sender, Span]
    names = {kind: vars(kind).get("record_name") or kind.__name__ for kind in kinds}
    shapes = {f"{names[kind]}.{name} = {default!r}" for kind in kinds for name, default in fields(kind)}
    return sorted(shapes | hidden_commands(host))


def test_the_stored_format_is_the_one_kept():
    assert stored_format() == KEPT.read_text("utf-8").splitlines()


if __name__ == "__main__":
    KEPT.write_text("\n".join(stored_format()) + "\n", "utf-8")
