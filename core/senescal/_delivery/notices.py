"""Tell a room about a message that went astray. Nobody is told if a notice is lost, so notices cannot loop."""

from collections import Counter
from contextlib import suppress

from senescal._engine.attempt import Services
from senescal._engine.rooms.seats import find_room, table_of
from senescal._model.edit import Edit
from senescal._model.letters import Letter
from senescal._model.tables import Rules
from senescal._store import Transaction, keys
from senescal._text.render import Renderer
from senescal._text.spans import Span
from senescal._text.text import Text, phrase


async def worded(services: Services, room_id: str, text: Text) -> list[Span]:
    """In the language of the room's table, if that can be read."""
    edit, language = Edit(services.store, services.documents, services.host.record_name), ""
    with suppress(ValueError):
        _, records = await table_of(edit, *await find_room(edit, room_id))
        language = records.get(Rules).language
    return Renderer(services.host.catalogues, language or services.settings.language, str).render(text)


async def tell(
    services: Services, transaction: Transaction, origin: str, text: Text, *, reply_to: str = "", native: str = ""
) -> None:
    network, _, room_id = origin.partition(":")
    if not (room_id and await services.store.fields(keys.room(room_id))):
        return
    spans = await worded(services, room_id, text)
    letter = Letter(
        kind="post",
        id=keys.new_id(),
        at=services.clock(),
        message=keys.new_id(),
        spans=spans,
        reply_to=reply_to,
        native=native,
    )
    transaction.push(keys.outbox(network, room_id), letter.dump(), keys.outboxes(network))
    transaction.ring(keys.bell(network))


async def tell_of_dropped(services: Services, transaction: Transaction, addressee: str, letters: list[Letter]) -> None:
    """Tell each room how many of its letters were dropped. The addressee is told later, when someone speaks there."""
    for origin, count in Counter(each.origin for each in letters if not each.part).items():
        if origin != addressee:
            await tell(services, transaction, origin, phrase("sent-expired", count=count))
