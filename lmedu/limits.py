"""The stated limits. Sizes are in bytes, after gzip or xlsx has been expanded."""

import ipaddress

from lmedu.errors import InputError

MB = 2**20
GB = 2**30

TEXT = 2 * GB  # corpora, ARPA, counts, events, n-best lists
TABLE = 512 * MB  # CSV and TSV
WORKBOOK = 128 * MB  # the XML inside an xlsx, whose reader needs far more memory than CSV's
TABLE_CELLS = 50_000_000
MODEL = 16 * GB  # binary models opened by path
FRAMES = 100_000
LABELS = 50_000
MATRIX_CELLS = 500_000_000

# An upload is held in the server's memory, which a whole class may share.
UPLOAD = 200 * MB
CLASSROOM_UPLOAD = 10 * MB


def is_shared(host: str) -> bool:
    """Whether other computers can reach a server that listens on `host`."""
    try:
        return not ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host != "localhost"


def upload(host: str) -> int:
    """The most that a visitor may paste or upload to a server on `host`."""
    return CLASSROOM_UPLOAD if is_shared(host) else UPLOAD


def check_size(name: str, size: int, limit: int) -> None:
    """Refuse a file of `size` bytes that is past its `limit`."""
    if size > limit:
        raise InputError(
            "{file} holds more than {megabytes:,.0f} MB, which is the limit; use a smaller part",
            file=name,
            megabytes=limit / MB,
        )
