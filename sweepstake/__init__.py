"""The site: settings, routes, accounts and hosting."""
