"""From a network to the inboxes, and from the outboxes back."""
