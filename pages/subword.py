"""How can a word it never saw have neighbours?"""

from lmedu.ui.kit import code_view, views
from lmedu.ui.lessons import offers
from lmedu.ui.subword import code, data, explorer, one_update, space, train, training, why
from lmedu.ui.subword.cutting import lesson
from lmedu.ui.subword.cutting import view as cutting

one_update.follow_released_link()
training.follow()
views.page(
    {
        "pieces": explorer.view(),
        "why": why.view(),
        "map": space.view(),
        "train": one_update.view(),
        "training": train.view(),
        "bpe": cutting.view(),
        "data": data.view(),
        "try": offers.try_this(),
        "code": code_view.view(
            lesson.beside(code.draw),
            vectors=["pieces", "why", "map", "train", "training"],
            bpe=["bpe"],
        ),
    }
)
