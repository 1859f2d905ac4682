"""Plays a short night in Element under Synapse's default limit, saves pictures of it, and prints each step's height."""

import time
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from tests.screens.phone import TOOLS, Phone
from tests.support.dropins import drop_in
from tests.support.installation import Installation
from tests.support.loaded_dice import Cup
from tests.support.seats import link
from tests.support.servers.redis_server import RedisServer
from tests.support.servers.synapse import Synapse

PICTURES = TOOLS / "screens" / "pictures"
SCREEN = 720
GAP = 12
SECONDS_A_STEP = 7
QUIET_SECONDS = 35
"""A pause in which the bot regains the sends for a prompt with all its extras."""
SHEET = "Fuerza 3, Destreza 3, Resistencia 3, Manipulación 3, Pelea 3, Atletismo 2, Subterfugio 2, FdV 8, Humanidad 6"
MOST_QUESTIONS = 60


class Night:
    """Marta narrates and Ana plays on Telegram. Beto plays in Element."""

    def __init__(self, site, phone, cup, title, *, encrypted):
        self.phone, self.cup, self.site = phone, cup, site
        self.own = 0
        """The height of all that others than Beto have put on the screen."""
        self.marta = site.group()
        self.ana = self.marta.neighbour("Ana")
        self.beto = phone.room(title, site.account.id, encrypted=encrypted)
        self.marta.ask("/narrador", "narra en esta mesa")
        link(self.marta, self.beto)
        self.ana.ask(f"/ficha nueva Yodok: {SHEET}", "entra en juego")
        self.beto.ask(f"!ficha nueva Rodrigo: generación 9, Clan Brujah, Celeridad 2, {SHEET}", "Rodrigo (9")
        self.marta.ask("/pnj Anselmo: plantilla sacerdote", "Anselmo")
        self.marta.ask(f"/pnj Inés: {SHEET}, Pelea con Armas 3, Arma daga", "Inés")

    def step(self, seat, text, dice="", *, room=None):
        """It returns the height of the command, if Element shows it, and of all that answers it."""
        room, began = room or self.beto, time.monotonic()
        before = len(room.events())
        self.cup.fill(dice)
        seat.say(text)
        room.sees("", after=before)
        waited = time.monotonic() - began
        time.sleep(max(SECONDS_A_STEP - waited, 2))
        height, kinds = room.height(before), [each["type"] for each in room.others(before)]
        counts = f"{kinds.count('m.room.message')} messages, {kinds.count('m.reaction')} reactions"
        print(f"{height:5} px  {waited:4.1f} s  {counts}  {text.splitlines()[0][:50]}", flush=True)
        self.own += room.height(before, only_others=True)
        return height

    def shoot(self, name):
        self.phone.do("shoot", str(PICTURES / f"{name}.png"))

    def scene(self, name):
        self.step(self.marta, "/escena La puerta de la abadía")
        self.step(self.marta, "La lluvia golpea el portón.\nDentro, alguien arrastra los pies.")
        self.step(self.marta, "/como Anselmo dice: ¿Quién llama a estas horas?")
        self.step(self.ana, "Dos peregrinos, hermano, con una carta para el abad.")
        self.step(self.ana, "/tirar manipulación+subterfugio contra Anselmo percepción", "9 7 7 4 1 8 3 2")
        self.step(self.marta, "/como Anselmo dice: Pasad, pues. Pero dejad el acero fuera.")
        self.shoot(name)

    def fight(self):
        self.step(self.marta, "/defensa Inés esquivar")
        self.step(self.marta, "/combate Yodok, Rodrigo, Inés", "2 3 10")
        time.sleep(QUIET_SECONDS)
        self.own = 0
        defence = self.step(self.marta, "/atacar Rodrigo", "10 8 7 4 3 2")
        self.shoot("defence")
        turn = (
            defence
            + self.step(self.beto, "!1", "9 6 5 4 3 2 2")
            + self.step(self.beto, "!1", "9 9 8 6 4 3 2 8 5 3 2 1")
        )
        self.shoot("fight")
        turn += self.step(self.ana, "/atacar Inés", "8 6 5 4 2 2 9 7 3 2")
        self.shoot("next-turn")
        own = self.own
        self.step(self.marta, "/combate fin")
        return defence, turn, own

    def story(self):
        self.step(self.marta, "/fecha 23 de junio de 1242\n/trama nueva La reliquia: Falta el dedo de san Juan")
        self.step(self.marta, "/pnj 3 Arquero: mortal, Destreza 3, Astucia 3, Tiro con Arco 2, Arma arco")
        self.step(self.marta, "/combate Rodrigo, los arqueros", "1 10 10 10")
        self.step(self.marta, "/como los arqueros atacar Rodrigo", "8 4 3 2 2")
        self.step(self.beto, "!esquivar todo", "7 5 4 3 2 2 2 5 4 4 3 2 9 8 7 6 2 8 7 2 2 2 2 2")
        self.shoot("ambush")
        self.step(self.marta, "/combate fin\n/humanidad Rodrigo 4 # mató a un hombre que huía")
        self.step(self.beto, "!humanidad 5 # fue en caliente")
        self.step(self.marta, "/humanidad Rodrigo aceptar")
        self.shoot("humanity")
        self.step(self.marta, "/interludio 3 meses")
        self.step(self.beto, "!resumen")
        self.shoot("recap")

    def creation(self):
        room = self.phone.room("", self.site.account.id)
        self.own = 0
        heights = [self.step(room, "!crear", room=room)]
        while "como personaje de" not in " ".join(each["body"] for each in room.others()):
            heights.append(self.step(room, "!1", room=room))
            if len(heights) in (2, 6, 20):
                self.shoot(f"creation-{len(heights)}")
            assert len(heights) < MOST_QUESTIONS
        return heights, self.own


def installation(folder, synapse, redis):
    folder.mkdir()
    (cup := Cup(folder)).fill("")
    settings = {"SENESCAL_PLUGIN_DIR": str(drop_in(folder, loaded_dice=cup.plugin()))}
    return Installation(folder, synapse, redis, settings), cup


def play(folder, synapse, redis, phone):
    site, cup = installation(folder / "bot", synapse, redis)
    with site:
        night = Night(site, phone, cup, "Abadía", encrypted=True)
        night.scene("scene")
        defence, turn, results = night.fight()
        night.step(night.beto, "!ficha")
        night.shoot("sheet")
        help_page = night.step(night.beto, "!ayuda")
        night.shoot("help")
        night.story()
        creation, questions = night.creation()
    print(f"\nOne defence: {defence} px. Help: {help_page} px.")
    print(f"A turn of three: {turn / SCREEN:.1f} screens, of which {results / SCREEN:.1f} are the bot's.")
    in_all, its_own = sum(creation) / SCREEN, questions / SCREEN
    print(f"Creation: {in_all:.1f} screens in {len(creation)} steps, of which {its_own:.1f} are the bot's.\n")


def play_with_voices(folder, synapse, redis, phone):
    site, cup = installation(folder / "voices", synapse, redis)
    site.register_appservice()
    with site:
        night = Night(site, phone, cup, "Toledo", encrypted=False)
        for seat, line in (
            (night.marta, "Empezamos."),
            (night.ana, "Lista."),
            (night.marta, "/como Anselmo dice: Hm."),
        ):
            night.step(seat, line)  # Each joins the room with their first line.
        night.scene("voices")


def side_by_side(*names):
    """The picture that opens the README."""
    pictures = [Image.open(PICTURES / f"{name}.png") for name in names]
    width, height = pictures[0].size
    whole = Image.new("RGB", ((width + GAP) * len(pictures) - GAP, height), "lightgrey")
    for place, picture in enumerate(pictures):
        whole.paste(picture, (place * (width + GAP), 0))
    whole.quantize().save(PICTURES / "play.png", optimize=True)


if __name__ == "__main__":
    with (
        TemporaryDirectory() as name,
        RedisServer(Path(name) / "redis") as redis_server,
        Synapse(Path(name) / "synapse", rate_limited=True) as homeserver,
        Phone(homeserver, "Beto") as beto,
    ):
        play(Path(name), homeserver, redis_server, beto)
        play_with_voices(Path(name), homeserver, redis_server, beto)
    side_by_side("voices", "defence", "sheet")
    print(f"The pictures are in {PICTURES}.")
