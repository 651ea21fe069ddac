"""The first step: a file as it arrived, before its format is known."""
