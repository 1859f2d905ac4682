"""A sheet file is imported from either network."""

from pathlib import Path

from tests.support.servers.botapi import Upload

SHEET = (Path(__file__).parents[1] / "sheets" / "bloque.txt").read_bytes()


def test_a_sheet_file_is_found_and_is_not_relayed_if_its_command_came_first(site):
    table = site.table()
    marta, beto = table.marta, table.beto
    marta.say("/ficha importar", file=Upload("document", SHEET, "aldric.txt", "text/plain"))
    beto.sees("Brother Aldric (9.ª generación) entra en juego como personaje de Marta")
    other = SHEET.replace(b"Aldric", b"Odo").replace(b"Strength 4", b"Strength 2")
    beto.ask("!ficha importar", "Envía ahora el archivo")
    beto.player.send_file(beto.room, "odo.txt", other, mime="text/plain")
    marta.sees("Brother Odo (9.ª generación) entra en juego como personaje de Beto")

    assert "Fuerza 4, Destreza 2" in marta.ask("/ficha texto", "Físicos").text
    assert "Fuerza 2, Destreza 2" in beto.ask("!ficha texto", "Físicos").body
    assert not [message for message in marta.shown() if message.file]
    assert not [message for message in beto.shown() if message.filename]

    sent = marta.say(file=Upload("document", SHEET, "aldric.txt", "text/plain"))
    beto.sees(lambda message: message.filename)
    beto.player.send_file(beto.room, "odo.txt", other.replace(b"Strength 2", b"Strength 3"))
    beto.ask("!ficha importar", "Fuerza 2 → 3")
    marta.neighbour("Eva").ask("/ficha importar Sancha", "entra en juego como personaje de Eva", reply_to=sent)
