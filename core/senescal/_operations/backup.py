"""Copy everything in a store, as of one moment, to a file."""

import time
from pathlib import Path

from senescal._operations.backup_file import Header, is_backup, writing
from senescal._operations.files import first_bytes, private_file
from senescal._operations.progress import Track, untracked
from senescal._protocol.errors import SetupError
from senescal._store import Store, keys
from senescal._store.opening import FORMAT, check_format

_OF_PROCESSES = (keys.PROBE, keys.lease(""), keys.holder(""), keys.bell(""), "crashes:")


def is_content(key: str) -> bool:
    """False for the format stamp, leases and other bookkeeping, which a backup leaves out."""
    return key != keys.FORMAT and not key.startswith(_OF_PROCESSES)


async def back_up(store: Store, path: Path, track: Track = untracked) -> int:
    """Returns how many tables it holds."""
    beginning = first_bytes(path)
    if beginning is not None and not is_backup(beginning):
        raise SetupError(f"{path} exists and is not a backup, so it is not replaced. Choose another name.")
    header = Header(store_format=int(await check_format(store) or FORMAT), made_at=time.time())
    advance, tables = track("Backing up", None), set()
    with private_file(path) as file, writing(file, header) as writer:
        async for item in store.snapshot():
            if is_content(item.key):
                writer.add(item)
                advance(1)
            if item.key.startswith(keys.table("")):
                tables.add(item.key)
    return len(tables)
