"""The steps of the *Code* view: from the training text, or a model file, to a perplexity."""

from dataclasses import replace

from lmedu import ngram
from lmedu.i18n import _
from lmedu.language.scoring import chain_rule
from lmedu.language.stats import Stats, perplexity
from lmedu.ngram.counting.sorting import SortedOccurrences, count_levels
from lmedu.ngram.scoring import score_tokens
from lmedu.ngram.table import find_child
from lmedu.ui.kit.code_view import Step
from lmedu.ui.ngram import code as ngram_code


def steps(lm: ngram.Model, stats: Stats) -> list[Step]:
    """The functions that ran, in the order of their first call."""
    training = [_counting(lm), *ngram_code.smoothing_steps(lm)] if lm.estimator else []
    # Filling the table already uses the lookup, unless there are only unigrams.
    scoring = [_lookup(lm), _tokens(lm)] if lm.order > 1 else [_tokens(lm), _lookup(lm)]
    return [*training, *scoring, _chain_rule(stats), _perplexity(stats)]


def _markers(lm: ngram.Model) -> str:
    if lm.convention.pads_fully:
        return _(
            "As in NLTK, each sentence gets n − 1 = {count} of `<s>` in front, and as many of "
            "`</s>` behind.",
            count=len(lm.opening),
        )
    return _("Each sentence gets one `<s>` in front and one `</s>` behind.")


def _counting(lm: ngram.Model) -> Step:
    caption = _("Count the n-grams of the training text, up to length {order}.", order=lm.order)
    notation = {
        "stream": _("the whole text as word numbers, with the markers"),
        "levels[k - 1]": _("the different k-grams, each with its count c"),
    }
    machinery: list[object] = [SortedOccurrences.count_words]
    if lm.order > 1:
        machinery += [SortedOccurrences.add_previous_word, SortedOccurrences.count_runs]
    return Step(count_levels, f"{caption} {_markers(lm)}", notation, machinery)


def _lookup(lm: ngram.Model) -> Step:
    step = ngram_code.lookup_step()
    notation = {**step.notation, "find_child": _("the row of the n-gram (h, w), or MISSING")}
    caption = step.caption
    if lm.flat:
        caption += " " + _(
            "For MLE and Lidstone, the shorter contexts hold no counts, so an unseen n-gram gets "
            "just γ / (T + γV), which is 0 for MLE."
        )
    return replace(step, caption=caption, notation=notation, machinery=[find_child])


def _tokens(lm: ngram.Model) -> Step:
    caption = _(
        "Look up each token of the sentence after the n − 1 = {count} tokens before it.",
        count=lm.order - 1,
    )
    notation = {
        "words": _("the sentence as word numbers; a word outside the vocabulary is `<unk>`"),
        "BREAK": _("stands before each sentence"),
        "EMPTY": _("the context of no words"),
        "guesses": _("only for speed"),
    }
    return Step(score_tokens, f"{caption} {_markers(lm)}", notation)


def _chain_rule(stats: Stats) -> Step:
    caption = _("The chain rule multiplies the tokens' probabilities, the end marker's too.")
    if stats.leaves_out_zeros:
        zeros = _("As in SRILM, a token of probability 0 is left out of the sum and of N.")
    else:
        zeros = _("One token of probability 0 makes P = 0, and the perplexity infinite.")
    notation = {
        "w1 … wm": _("the words of the sentence"),
        "log10_probs": _("log₁₀ P of each token; 0 for `<s>`, which is not predicted"),
        "zeros": _("the positions of the tokens of probability 0; here {count}", count=stats.zeros),
    }
    return Step(chain_rule, f"{caption} {zeros}", notation, [vars(Stats)["log10_prob"].fget])


def _perplexity(stats: Stats) -> Step:
    caption = _("Perplexity is one over the geometric mean of the tokens' probabilities.")
    notation = {
        "log10_prob": _("from the chain rule; here {value:.7g}", value=stats.log10_prob),
        "token_count": _(
            "N; here {count} for `ppl`, and {words} without end markers for `ppl1`",
            count=stats.scored - stats.zeros,
            words=max(0, stats.words - stats.zeros),
        ),
    }
    return Step(perplexity, caption, notation)
