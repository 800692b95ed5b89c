"""The application under test. Its clients are built at import, with no region and no credentials."""
