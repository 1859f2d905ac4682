"""The people of one table, each with one account or several."""

from dataclasses import dataclass
from functools import lru_cache

from senescal._model.records import Draft
from senescal._model.tables import Handle, Member, account_id
from senescal._protocol.arrivals import Sender
from senescal._words.typed import display_name, fold, person_name


@dataclass(frozen=True, slots=True)
class Person:
    """Someone at the table. An anonymous sender's `id` is empty."""

    id: str
    name: str


class People:
    def __init__(self, records: Draft) -> None:
        self._records = records

    def member(self, member_id: str) -> Member | None:
        return self._records.find(Member, member_id)

    def enrol(self, network: str, sender: Sender) -> Member:
        member_id = account_id(network, sender.account)
        member = self._records.get(Member, member_id)
        if (member.account, member.name, member.handle) != (sender.account, sender.name, sender.handle):
            member.network, member.account = network, sender.account
            member.name, member.handle = sender.name, sender.handle
            if sender.handle:
                self._records.get(Handle, _handle_key(network, sender.handle)).member = member_id
        return member

    def ids(self, person: str) -> list[str]:
        """Every id that this person has had, the current one first."""
        member = self.member(person)
        return (member and member.same_person) or [person]

    def accounts(self, person: str) -> list[Member]:
        return [member for member_id in self.ids(person) if (member := self.member(member_id))]

    def reachable(self, person: str) -> Member | None:
        """The account they last spoke from."""
        main = self.member(self.ids(person)[0])
        return self.member(main.last_account) if main and main.last_account else main

    def name(self, person: str) -> str:
        member = self.member(person)
        return person_name(member.name) if member else "?"

    def account_on(self, network: str, person: str) -> str:
        return next((member.account for member in self.accounts(person) if member.network == network), "")

    def mentioned(self, network: str, mention: str) -> str:
        """The id of the person with this account or handle, if they sit here."""
        member_id = account_id(network, mention)
        if not self.member(member_id):
            handle = self._records.find(Handle, _handle_key(network, mention))
            member_id = handle.member if handle else ""
        return self.ids(member_id)[0] if member_id and self.member(member_id) else ""

    def everyone(self) -> list[str]:
        return [key for key in self._records.every(Member) if self.ids(key)[0] == key]

    def called(self, name: str) -> list[str]:
        """With `@`, only a handle fits: unlike a display name, nobody else can take it."""
        wanted, members = fold(name), self._records.every(Member).items()
        found = [key for key, each in members if fold(each.handle) in (wanted, f"@{wanted}")]
        found += [key for key, each in members if wanted[:1] != "@" and wanted in _spellings(each.name)]
        return list(dict.fromkeys(self.ids(key)[0] for key in found)) if wanted else []


@lru_cache(4096)
def _spellings(name: str) -> tuple[str, str]:
    """As their network shows it, and as the bot does."""
    return fold(display_name(name)), fold(person_name(name))


def _handle_key(network: str, handle: str) -> str:
    return account_id(network, handle.casefold())
