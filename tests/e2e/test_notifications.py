"""Who is pinged on Matrix, as Synapse's own push rules judge it."""

from tests.e2e.test_fights import enter


def alerts(seat, message):
    """What the homeserver made of a message in an unencrypted room: `highlight`, `notify` or `quiet`."""
    listed = seat.player.call("GET", "notifications?limit=200")["notifications"]
    actions = next((each["actions"] for each in listed if each["event"]["event_id"] == message.id), [])
    if any(isinstance(each, dict) and each["set_tweak"] == "highlight" and each.get("value", True) for each in actions):
        return "highlight"
    return "notify" if "notify" in actions else "quiet"


def test_chat_notifies_and_what_awaits_a_player_highlights_once(site):
    table = site.table(encrypted=False)
    marta, beto = table.marta, table.beto
    ana = marta.neighbour("Ana")
    _, tracker = enter(table, {"Yodok": ana, "Arnaut": beto}, {"Yodok": 30, "Arnaut": 25})
    assert alerts(beto, tracker) == "quiet"

    def highlights():
        return len(beto.player.call("GET", "notifications?only=highlight&limit=200")["notifications"])

    before = highlights()
    for seat, typed, shown, expected in [
        (marta, "buenas noches @room Beto", "buenas noches", "notify"),
        (marta, "/t 5", "5 dados", "quiet"),
        (ana, "/atacar Arnaut fdv", "¿cómo te defiendes?", "highlight"),
        (beto, "!take", "Le toca a Arnaut", "highlight"),
        (marta, "/pedir Arnaut destreza", "!tirar destreza", "highlight"),
    ]:
        seat.say(typed)
        assert alerts(beto, beto.sees(shown)) == expected, typed
    beto.until(lambda: "▸ 25 Arnaut" in beto.now(tracker).body)
    table.settle()
    assert highlights() == before + 3

    marta.in_private().ask("/susurrar Arnaut hueles a humo", "hueles a humo")
    private = beto.in_private()
    whisper = private.sees("hueles a humo")
    assert (whisper.msgtype, whisper.mentions) == ("m.text", [beto.player.id])
    own = private.ask("!susurrar lo sé", "lo sé")
    assert (own.msgtype, own.mentions) == ("m.notice", [])
