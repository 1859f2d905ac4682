import json
from types import SimpleNamespace

from senescal_matrix._rooms import load_saved_state

RELEASED = {
    "errands": {"!a:x": {"join": True, "inviter": ["@ana:x", "Ana", "@ana:x"], "direct": True, "via": "x", "since": 1}},
    "direct_rooms": {"!b:x": "@beto:x"},
    "last_spoke_in": {"@beto:x": "!b:x"},
    "sealed": [{"room_id": "!b:x", "event_id": "$1", "event": "{}", "deadline": 2}],
}


async def test_the_note_of_the_first_release_is_read_and_written_whole():
    async def recall(note):
        return {"ledger @bot:x": json.dumps(RELEASED)}.get(note)

    saved = await load_saved_state(SimpleNamespace(recall=recall), "@bot:x")
    assert json.loads(saved.model_dump_json(exclude_unset=True)) == RELEASED
