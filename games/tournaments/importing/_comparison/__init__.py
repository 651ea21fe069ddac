"""The fifth step: how a newer copy relates to the tournament that is stored."""
