"""lmedu beside the field's tools. `make bench` installs the peers and runs this package."""
