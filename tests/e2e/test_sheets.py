"""A sheet file is imported from either network."""

from pathlib import Path

from tests.support.servers.botapi import Upload

SHEET = (Path(__file__).parents[1] / "sheets" / "bloque.txt").read_bytes()


def test_a_sheet_sent_as_a_file_is_imported_and_not_relayed(site):
    table = site.table()
    marta, beto = table.marta, table.beto
    marta.say("/ficha importar", file=Upload("document", SHEET, "aldric.txt", "text/plain"))
    beto.sees("Brother Aldric (9.ª generación) entra en juego con Marta")
    other = SHEET.replace(b"Aldric", b"Odo").replace(b"Strength 4", b"Strength 2")
    beto.player.send_file(beto.room, "odo.txt", other, mime="text/plain", caption="!ficha importar")
    marta.sees("Brother Odo (9.ª generación) entra en juego con Beto")

    assert "Fuerza 4, Destreza 2" in marta.ask("/ficha", "Físicos").text
    assert "Fuerza 2, Destreza 2" in beto.ask("!ficha", "Físicos").body
    assert not [message for message in marta.shown() if message.file]
    assert not [message for message in beto.shown() if message.filename]
