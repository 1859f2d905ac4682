"""What several of these plugins share, and none of them exports."""

USUAL_DIFFICULTY = 6
MOST_POINTS = 20
"""The most that one part of an effect may add or take."""
