"""What runs later: timers and jobs."""
