import pytest


def twins(kind, careless, careful):
    """Runs a test with each version as its `program`."""
    versions = [
        pytest.param(careless, id="careless", marks=pytest.mark.label(kind=kind, careless=True)),
        pytest.param(careful, id="careful", marks=pytest.mark.label(kind=kind, careless=False)),
    ]
    return pytest.mark.parametrize("program", versions)


def innocent(kind):
    """Labels the test of a program that has no careless version."""
    return pytest.mark.label(kind=kind, careless=False)
