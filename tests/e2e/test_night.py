"""The story of docs/night.md, with Marta, Ana and Cris in a Telegram group and Beto in an encrypted Matrix room."""

import re

import pytest

from tests.support.dropins import drop_in
from tests.support.installation import Installation
from tests.support.loaded_dice import Cup
from tests.support.seats import MatrixSeat
from tests.support.transcripts import in_order, steps

ANSWERED_IN_PLACE = ("/create", "/recap", "/chronicle")
NARRATORS_SECRETS = ("Bishop", "sold the relic", "diff. 4", "Melee 3", "Strength 3 + sword", "Fortitude 1")
WHISPER = "You smell another vampire."


@pytest.fixture
def cup(tmp_path):
    cup = Cup(tmp_path)
    cup.fill("")
    return cup


@pytest.fixture
def site(tmp_path, synapse, redis_server, cup):
    settings = {"SENESCAL_PLUGIN_DIR": str(drop_in(tmp_path, loaded_dice=cup.plugin()))}
    settings["SENESCAL_LIMITS__COMMANDS_PER_MINUTE"] = "200"  # Months of play take seconds here.
    with Installation(tmp_path, synapse, redis_server, settings) as site:
        yield site
        assert "Traceback" not in site.bot.log


def worded_for(seat, text):
    return re.sub(r"(?<!\S)/(?=[a-z])", "!", text).removeprefix("💬 ") if isinstance(seat, MatrixSeat) else text


def shows(seat, lines):
    """Waits for these lines, and returns the message with the last of them."""
    lines = [worded_for(seat, line) for line in lines]
    seat.until(lambda: in_order(lines, [worded_for(seat, line) for line in seat.lines()]), lines)
    return seat.sees(lines[-1])


def play(table, cup):
    """Each line of the page must be answered as the page says, in every room that should see it."""
    group, room = table.marta, table.beto
    seats = {("Marta", False): group, ("Ana", False): group.neighbour("Ana"), ("Beto", False): room}
    latest = {}
    for step in steps("docs/night.md"):
        if step.line.startswith(":dice"):
            cup.fill(step.line.removeprefix(":dice"))
        if step.hidden:
            continue
        if step.speaker == "Cris":
            seats["Cris", False] = group.neighbour("Cris")
        if (step.speaker, step.private) not in seats:
            seats[step.speaker, True] = private = seats[step.speaker, False].in_private()
            if step.speaker == "Beto":
                private.sees("What is their name?")
        seat = seats[step.speaker, step.private]
        here = room if seat is room else group
        readers = [group, room]
        if step.private or step.text in ANSWERED_IN_PLACE:
            readers = [seat if step.private else here]
        for reader in readers:
            reader.forget()

        if not step.button:
            seat.say(worded_for(seat, step.text))
        elif isinstance(seat, MatrixSeat):
            seat.say(step.button.partition(" ")[2], reply_to=latest[seat].id)
        else:
            assert seat.press(latest[group], step.button) == ""

        if step.answer:
            latest |= {reader: shows(reader, step.answer) for reader in readers}
        else:
            shows(group if seat is room else room, [f"💬 {step.speaker}: {step.text}"])
        cup.drop_rolled()
    return latest[group].file


def test_a_whole_story(site, cup):
    table = site.table()
    marta, beto = table.marta, table.beto
    marta.ask("/language en", "plays in English")
    marta.ask("/chronicle yes", "The chronicle keeps")

    chronicle = play(table, cup).data.decode()

    beto.in_private().sees(WHISPER)
    table.settle()
    in_group = "\n".join(site.api.texts(marta.where))
    in_room = "\n".join(message.body for message in beto.player.messages(beto.room, beto.bot_id))
    for told in (in_group, in_room):
        assert "played by Beto" in told
        assert "⚔️ Combat ended on turn 2" in told
        assert "Turn 1, phase 1" not in told
    assert "Open plots" not in in_room
    assert "The story so far" not in in_room
    story = ("The feast of Saint John", "The abbey gate", "Two pilgrims", "The Beast takes", "I yield")
    story += ("The ford", "wades in first", "Stay behind me", "drowns the slowest", "heat of the fight", "24 September")
    assert re.search(".*".join(story), chronicle, re.DOTALL)

    # What the Narrador reads in private shows that there was something to hide.
    narrator = marta.in_private()
    narrator.ask("/history 50", "Night 93")
    history = "\n".join(narrator.lines())
    kept = history + narrator.ask("/notes", "Anselm").text
    for result in ("Yodok uses Command", "Inés attacks", "Arnaut dodges", "Arnaut hits"):
        number = re.search(rf"^(\d+) .*{result}", history, re.MULTILINE)[1]
        kept += narrator.ask(f"/detail {number}", result).text
    to_beto = "\n".join(beto.in_private().lines())
    for secret in NARRATORS_SECRETS:
        assert secret in kept
        assert [told for told in (in_group, in_room, to_beto, chronicle) if secret in told] == []
    assert WHISPER not in in_group + in_room + chronicle
