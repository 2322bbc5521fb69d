"""Who pays for the unseen words?"""

from lmedu.ui.kit import code_view, views
from lmedu.ui.lessons import offers
from lmedu.ui.smoothing import budget, data, gamma, methods, pruning, pruning_code

views.page(
    {
        "budget": budget.view(),
        "gamma": gamma.view(),
        "methods": methods.view(),
        "pruning": pruning.view(),
        "data": data.view(),
        "try": offers.try_this(),
        "code": code_view.view(
            pruning_code.draw_either, smoothing=["budget", "gamma", "methods"], pruning=["pruning"]
        ),
    }
)
