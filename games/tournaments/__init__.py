"""Teams, matches and results. This app knows nothing of the games played on them."""
