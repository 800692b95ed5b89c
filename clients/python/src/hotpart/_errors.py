class HotpartError(Exception):
    """Hotpart cannot do what was asked. The message says why."""
