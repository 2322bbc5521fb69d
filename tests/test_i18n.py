import ast
import contextvars
import re
import string

from lmedu import i18n
from lmedu.errors import InputError
from scripts import messages


def fields(template):
    parsed = string.Formatter().parse(template)
    return {(name, spec, conversion) for _, name, spec, conversion in parsed if name is not None}


def test_no_message_is_missing_or_stale():
    translated = {english for english, chinese in messages.translations().items() if chinese}
    assert set(messages.messages_in_source()) == translated, "run `make messages`"


def test_translations_keep_their_placeholders():
    pairs = messages.translations().items()
    assert [english for english, chinese in pairs if fields(english) != fields(chinese)] == []


def test_sentences_are_translated_and_not_merely_copied():
    pairs = messages.translations().items()
    sentences = [(english, zh) for english, zh in pairs if len(re.findall(" [a-z]+", english)) > 3]
    assert [english for english, zh in sentences if not re.search("[一-鿿]", zh)] == []


def test_no_template_is_built_at_run_time():
    """An f-string could not be translated, and would let users' text into the template."""
    built = [
        f"{path.name}:{call.lineno}"
        for path in [*messages.ROOT.glob("lmedu/**/*.py"), *messages.ROOT.glob("pages/*.py")]
        for call in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(call, ast.Call)
        and getattr(call.func, "id", "") in messages.KEYWORDS
        and not isinstance(call.args[0], ast.Constant)
        and path.name not in ("i18n.py", "errors.py")
    ]
    assert built == []


def test_a_stored_error_speaks_the_language_of_whoever_reads_it():
    error = InputError("{file} was written by a newer lmedu; upgrade to open it", file="{a}.npz")
    chinese_visitor = contextvars.copy_context()
    chinese_visitor.run(i18n.language.set, "zh")
    assert "升级" in chinese_visitor.run(str, error)
    assert str(error) == "{a}.npz was written by a newer lmedu; upgrade to open it"


def test_equal_phrases_are_one_key():
    first, second, other = (i18n.Phrase("{count} more", count=count) for count in (1, 1, 2))
    assert {first: "found"}[second] == "found"
    assert first != other
