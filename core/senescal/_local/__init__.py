"""A bot with no network, which the terminal table and the test kit both drive."""
