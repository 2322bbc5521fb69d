import pytest

from lmedu import maxent
from lmedu.text import Upload


@pytest.fixture(scope="session")
def events():
    """Read events written on one line, with `;` between them."""

    def events(text, **options):
        return maxent.read_events(Upload("toy", text.replace(";", "\n").encode()), **options)

    return events
