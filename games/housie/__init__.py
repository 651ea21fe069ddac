"""Housie, or Tambola: 90-ball bingo, with a host who calls."""
