"""The games: their rules, and the apps that play them."""
