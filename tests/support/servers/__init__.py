"""The real servers, and our local Bot API server, that tests talk to. All on loopback."""
