"""The frame of the organiser's screens. Each app adds its own pages."""
