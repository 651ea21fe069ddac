"""What stands between the network and Django, so that no visitor can hold up the others."""
