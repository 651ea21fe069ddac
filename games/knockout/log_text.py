"""The released address of `games.following.log_text`."""

from games.following.log_text import Describer as Describer
