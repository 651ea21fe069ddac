"""A third kind of game, to prove that one needs nothing but its app and a line of settings.

Tickets are blank until the draw gives each a number. Number 1 wins, the two highest share a
prize that the organiser names, and a ticket that is scratched is refunded.
"""
