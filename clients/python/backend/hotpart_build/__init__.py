"""Builds the npm and pip packages. It lives here since pip accepts no backend from outside the project."""
