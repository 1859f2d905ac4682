"""Durable state behind one small contract, on Redis or SQLite."""

from senescal._store.contract import Conflict, Entry, Item, Queued, Store, StoreDown, Transaction

__all__ = ["Conflict", "Entry", "Item", "Queued", "Store", "StoreDown", "Transaction"]
