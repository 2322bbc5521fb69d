"""Which model is less surprised?"""

from lmedu.ui.compare import authors, data, generate, mixing, sentence, snippet, totals
from lmedu.ui.kit import code_view, views
from lmedu.ui.lessons import offers

views.page(
    {
        "sentence": sentence.view(),
        "test": totals.view(),
        "mix": mixing.view(),
        "authors": authors.view(),
        "generate": generate.view(),
        "data": data.view(),
        "try": offers.try_this(),
        "code": code_view.view(
            snippet.draw, sentence=["sentence"], test=["test"], mix=["mix"], authors=["authors"]
        ),
    }
)
