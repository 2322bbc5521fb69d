"""The one error that bad input raises."""

from lmedu.i18n import Phrase


class InputError(ValueError):
    """Input that cannot be used. The message names the place and the remedy.

    Users' text goes in `values`, never in `template`: the template is translated, and a page
    shows the values literally.
    """

    def __init__(self, template: str, /, **values: object) -> None:
        super().__init__(template)
        self.phrase = Phrase(template, **values)

    def __str__(self) -> str:
        return str(self.phrase)
