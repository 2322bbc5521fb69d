"""Events from either kind of file: an events file, or a table."""

from collections.abc import Sequence
from dataclasses import replace

from lmedu.errors import InputError
from lmedu.i18n import Phrase
from lmedu.maxent.events.events import Events
from lmedu.maxent.formats.detection import Format, format_of, rereadable
from lmedu.maxent.formats.event_files import read_events
from lmedu.maxent.formats.tables.choices import Choices, ColumnName
from lmedu.maxent.formats.tables.labelled import read_labelled
from lmedu.maxent.model import Model
from lmedu.text.files import Source, suffix_of
from lmedu.text.splitting import Tokenisation


def read_examples(
    source: Source,
    *,
    format: Format | None = None,
    label_column: ColumnName | None = None,
    text_column: ColumnName | None = None,
    feature_columns: Sequence[ColumnName] | str | None = None,
    header: bool | None = None,
    tokens: Tokenisation | None = None,
    real_valued: bool = False,
    bias: bool | None = None,
    model: Model | None = None,
) -> Events:
    """`read_events` or `read_labelled`, as `format`, another argument or the file itself says.

    By default tables get a bias and events do not.
    """
    choices = Choices(label_column, text_column, feature_columns, header)
    has_table_choices = choices != Choices() or tokens is not None
    real_valued = real_valued or bool(model and model.real_valued)
    if format not in (None, "events", "table"):
        raise InputError("the format {name!r} is unknown; choose events or table", name=format)
    if format == "events" and has_table_choices:
        raise InputError("columns and --tokens belong to tables; drop them, or --format events")
    if format is None and (has_table_choices or (model and (model.tokens or model.layout))):
        format = "events" if _is_typed_events(source, model, has_table_choices) else "table"
    said: tuple[Phrase, ...] = ()
    if format is None and real_valued:
        format = "events"
    elif format is None:
        source = rereadable(source)
        format, said = format_of(source)
    if format == "events":
        events = read_events(source, real_valued=real_valued, bias=bool(bias))
    elif real_valued:
        raise InputError("words and the cells of a table have no values; drop --real-valued")
    else:
        has_bias = bias is not False
        events = read_labelled(source, **vars(choices), tokens=tokens, bias=has_bias, model=model)
    return replace(events, notices=(*said, *events.notices))


def _is_typed_events(source: Source, model: Model | None, has_table_choices: bool) -> bool:
    """A model of feature columns can also be tested on events, whose name has to say so."""
    of_features = model is not None and model.tokens is None
    return of_features and not has_table_choices and suffix_of(source) == ".events"
