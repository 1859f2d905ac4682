"""Rooms and their people: seats, membership, the relay and mail."""
