"""A refusal that comes with buttons."""

from senescal._engine.output import Buttons
from senescal._model.buttons import Offer
from senescal._model.events import Refusal
from senescal._words.text import Text


class ChoiceWanted(Refusal):
    """The command changes nothing. Its offer is stored with the refusal, and belongs to no undo step."""

    def __init__(self, text: Text, offer: Offer, buttons: Buttons) -> None:
        super().__init__(text)
        self.offer, self.buttons = offer, buttons
