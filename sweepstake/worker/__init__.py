"""Work that is done in the background. Apps need only `jobs`."""
