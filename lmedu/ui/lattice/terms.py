"""The meaning of each technical word on the page."""

from lmedu.i18n import Phrase, _
from lmedu.ui.sentence import terms as sentence_terms

TERMS = sentence_terms.TERMS | {
    "candidate": (
        Phrase("Candidate, path, lattice"),
        Phrase(
            "a candidate is a word that a part of the line may stand for. A path takes candidates "
            "from the start to the end. All the candidates together are the lattice."
        ),
    ),
    "score": (
        Phrase("Score S"),
        Phrase(
            "log₁₀ of a path's probability, so each word adds its log₁₀ P. Nearer to 0 is better: "
            "−1 is 1 in 10, and −2 is 1 in 100. A word that the model does not know adds a fixed, "
            "low number. A sum shows more decimals where two would not add up."
        ),
    ),
    "viterbi": (
        Phrase("Viterbi search"),
        Phrase(
            "go from left to right, and keep only the best path into each box. This finds the "
            "best of all paths without listing them."
        ),
    ),
    "back-pointer": (
        Phrase("Back-pointer and back-trace"),
        Phrase(
            "a box points back to the box before it on its best path. The back-trace follows "
            "these arrows from the end to the start."
        ),
    ),
    "greedy": (
        Phrase("Greedy"),
        Phrase("take the likeliest next word, and never go back. It cannot see later words."),
    ),
    "longest": (
        Phrase("Longest match"),
        Phrase("cut off the longest known word, from left to right. It uses no probabilities."),
    ),
    "box": (
        Phrase("Box (node)"),
        Phrase(
            "a candidate, with the earlier words that the model still remembers in grey. So a "
            "trigram may give one word several boxes. Only the best boxes are drawn, and the "
            "number under a column counts the others. Click a box for its sum."
        ),
    ),
    "map": (
        Phrase("Map"),
        Phrase(
            "a list of the words that each token may stand for. A number after a word is "
            "P(token | word), and its log₁₀ is added to the score too."
        ),
    ),
    "held out": (
        Phrase("Held-out text"),
        Phrase("sentences that the model was not trained on, so that the test is fair."),
    ),
    "f": (
        Phrase("Precision P, recall R and F"),
        Phrase(
            "P is the share of the words found that are right, and R is the share of the right "
            "words that are found. F combines the two."
        ),
    ),
}


def of(*names: str) -> dict[str, str]:
    return {str(term): str(meaning) for term, meaning in map(TERMS.__getitem__, names)}


def of_task(task: str) -> str:
    """How a line of this kind gives its candidates."""
    if task == "keypad":
        return _(
            "On a phone keypad, 2 is abc, 3 def, 4 ghi, 5 jkl, 6 mno, 7 pqrs, 8 tuv and 9 wxyz. "
            "A score S is log₁₀ of a probability, so nearer to 0 is better."
        )
    if task == "pinyin":
        return _(
            "Pinyin spells the sound of Chinese, and many characters share one syllable. "
            "A score S is log₁₀ of a probability, so nearer to 0 is better."
        )
    if task == "unspaced":
        return _("Every known word in the line is a candidate. Its box covers its letters.")
    return _("A map lists the words that each token may stand for. Give yours under *Your data*.")
