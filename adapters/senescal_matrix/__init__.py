"""Senescal on Matrix, encrypted rooms included."""

from senescal import hookimpl
from senescal.adapter import Adapter, Network
from senescal_matrix._settings import MatrixSettings

__all__: list[str] = []


@hookimpl
def senescal_networks() -> list[Network]:
    return [Network("matrix", MatrixSettings, _build, files={"appservice": _registration})]


def _build(settings: MatrixSettings) -> Adapter:
    from senescal_matrix._adapter import MatrixAdapter

    return MatrixAdapter(settings)


def _registration(settings: MatrixSettings) -> str:
    from senescal_matrix._registration import new_registration

    return new_registration(settings)
