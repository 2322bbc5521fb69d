"""The `lmedu` command."""
