"""What an adapter sees: arrivals, posts and errors."""
