"""*Code*: the functions behind the screen, and a snippet that gives its neighbours."""

from lmedu import subword
from lmedu.samples import subword as samples
from lmedu.subword import dictionary, examples, pieces, updates
from lmedu.text.files import name_of
from lmedu.ui import code
from lmedu.ui.subword import models
from lmedu.ui.subword.query import Query

FUNCTIONS = (
    pieces.hash_pieces,
    dictionary.Dictionary.word_rows,
    subword.Model.word_vectors,
    subword.explain_cosine,
    updates.update,
    examples.train_windows,
    examples.list_visits,
)


def draw(query: Query) -> None:
    if query.off:
        vector = f"vectors.explain({query.word!r}).without({list(query.off)}).vector"
        if isinstance(query.model, subword.Classifier):
            vector = vector.replace("vectors.explain(", "subword.explain_word(vectors, ", 1)
        question = f"vector = {vector}\nfound = vectors.nearest(vector, skip=[{query.word!r}])"
    else:
        question = f"found = vectors.neighbors({query.word!r}, k=10)"
    snippet = (
        f"{_model(query)}\n{question}\nprint([(word, round(cosine, 3)) for word, cosine in found])"
    )
    prints = str([(word, round(cosine, 3)) for word, cosine in query.neighbors])
    code.tab(FUNCTIONS, snippet, prints if query.name in models.SAMPLES else None)


def _model(query: Query) -> str:
    settings, source = query.model.settings, models.file_source()
    if query.name == "union":
        options = samples.UNION if settings.has_pieces else samples.UNION | samples.NO_PIECES
        listed = ", ".join(f"{name}={value}" for name, value in options.items())
        return (
            "from lmedu.samples.subword import union_vectors\n\n"
            f"# A cached copy of subword.train(samples.state_of_the_union(), {listed})\n"
            f"vectors = union_vectors(subwords={settings.has_pieces})"
        )
    if query.name in models.CHINESE_LENGTHS:
        return (
            "from lmedu.samples.subword import chinese_vectors\n\n"
            f"vectors = chinese_vectors(min_n={settings.min_n}, max_n={settings.max_n})"
        )
    if query.name == "file" and source:
        return f"from lmedu import subword\n\nvectors = subword.load({name_of(source)!r})"
    return 'from lmedu import subword\n\nvectors = subword.load("model.npz")  # from "Your data"'
