"""A player on Element's own library, who is cross-signed and excludes unsigned devices, at a table with Telegram."""

from pathlib import Path

from tests.support.element import ElementPlayer
from tests.support.seats import code_in

SHEET = (Path(__file__).parents[1] / "sheets" / "bloque.txt").read_text()


def test_an_element_player_imports_a_file_is_highlighted_and_defends_with_a_tap(site, tmp_path):
    with ElementPlayer(site.synapse, site.synapse.register("elena"), tmp_path) as player:
        player.make_identity()
        assert player.call("isSigned", player.account.id)
        marta, elena = site.group(), player.open_room(site.account.id)
        elena.sees("Soy Senescal")
        marta.ask("/narrador", "narra en esta mesa")
        elena.ask(f"!vincular {code_in(marta, marta.ask('/vincular', '10 minutos'))}", "Petición enviada")
        marta.ask("/vincular aceptar", "se sienta a la mesa")
        elena.sees("se sienta a la mesa")

        elena.say("Buenas noches")
        marta.sees("Buenas noches")
        marta.say("Pasad, @room")
        chat = elena.sees("Pasad")
        assert (chat.notifies, chat.highlights) == (True, False)

        elena.send_file("aldric.txt", SHEET)
        imported = elena.ask("!ficha importar", "Brother Aldric (9.ª generación) entra en juego")
        assert not imported.notifies
        assert "Fuerza 4, Destreza 2" in marta.ask("/ficha texto Aldric", "Físicos").text

        ana = marta.neighbour("Ana")
        ana.ask("/ficha nueva Yodok: Fuerza 1, Destreza 1, Pelea 1, FdV 9, Humanidad 7", "Yodok (12.ª generación)")
        marta.ask("/combate Yodok, Aldric", "¡Combate!")
        marta.ask("/iniciativa Yodok 30", "Yodok: iniciativa 30")
        marta.ask("/iniciativa Aldric 25", "Aldric: iniciativa 25")
        marta.say("Desenvainad")
        start = elena.sees("Desenvainad")

        # The dice are real: Willpower gives the attack a success, and it is too weak to fell anyone.
        ana.say("/atacar Aldric fdv")
        attack = elena.sees("¿cómo te defiendes?")
        vote = elena.react(attack, "✊ Bloquear")
        marta.sees("Brother Aldric bloquea")
        turn = elena.sees("Le toca a Brother Aldric", after=vote)
        elena.ask("!pasar", "Turno 2: Yodok")

        assert [event.id for event in elena.shown(after=start.id) if event.highlights] == [attack.id, turn.id]
        assert {(event.unreadable, event.shield) for event in elena.shown() if event.body} == {("", "none")}
        assert not [event for event in elena.shown() if event.unreadable]

        marta.in_private().say("/susurrar Aldric Te vigilan")
        whisper = elena.in_private().sees("Te vigilan")
        assert (whisper.highlights, whisper.shield) == (True, "none")
