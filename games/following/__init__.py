"""Following a tournament, for every kind of game that is played on one."""
