"""How likely is this sentence?"""

from lmedu.ui.kit import code_view, views
from lmedu.ui.lessons import offers
from lmedu.ui.sentence import checks, data, generate, origin, snippet, trace
from lmedu.ui.sentence.answer import view as answer

answer.follow_released_link()
checks.follow_released_link()
views.page(
    {
        "trace": trace.view(),
        "origin": origin.view(),
        "generate": generate.view(),
        "test": checks.view(),
        "answer": answer.view(),
        "data": data.view(),
        "try": offers.try_this(),
        "code": code_view.view(
            snippet.draw,
            trace=["trace", "origin"],
            generate=["generate"],
            test=["test"],
            answer=["answer"],
        ),
    }
)
