"""The meaning of the technical words in each view."""

from lmedu.i18n import _


def _of_the_matrix() -> dict[str, str]:
    return {
        _("frame"): _(
            "A short slice of the sound, about 20 ms. A recogniser gives each symbol k a "
            "probability y(k) in each frame."
        ),
        _("blank"): _(
            "The symbol –, which writes nothing and separates repeated letters. The other symbols "
            "are labels, and ␣ is a space."
        ),
    }


def of_paths() -> dict[str, str]:
    return _of_the_matrix() | {
        _("path"): _("One symbol for each frame, written π. Its probability is their product."),
        _("greedy decoding"): _("Take the likeliest symbol of each frame. This is the best path."),
        "CTC": _(
            "Connectionist temporal classification: the probability of a text is the sum over "
            "all the paths that spell it."
        ),
    }


def _of_prefixes() -> dict[str, str]:
    return _of_the_matrix() | {
        _("prefix"): _("The beginning of a text."),
        "b, n, e": _(
            "b is the probability of a prefix's paths that end in a blank, and n of those that "
            "end in its last label k. e enters from the prefix without k: its b + n, or only its "
            "b if it ends in k too."
        ),
    }


def of_prefix_search() -> dict[str, str]:
    return _of_prefixes() | {
        _("expand"): _("Try each label after a prefix. One step does this once."),
        _("bound"): _(
            "The most that a prefix can still lead to. The prefix is open if this beats the best "
            "text so far, and is pruned (dropped) otherwise."
        ),
    }


def of_beam() -> dict[str, str]:
    return _of_prefixes() | {
        _("beam"): _(
            "The prefixes that are kept after a frame. Two arrows into one box are a merge: two "
            "ways to spell the same prefix."
        ),
        _("lost"): _(
            "A text is lost at the first frame after which its paths in the beam can no longer "
            "beat the answer. Some of its paths may be pruned before that frame, and some after."
        ),
        _("CMU's beam"): _(
            "The variant in the homework of Carnegie Mellon's course 11-785. A prefix's paths that "
            "end in a blank and those that end in a symbol take separate places in the beam."
        ),
    }


def of_scoring() -> dict[str, str]:
    return _of_the_matrix() | {
        _("state"): _("A place in the text, with blanks put round its labels: – A – B –."),
        _("forward, α"): _("The total probability of the ways to reach a cell."),
        _("backward, β"): _(
            "The total probability of the ways to finish from a cell. Like α, it includes the "
            "cell's own frame."
        ),
        _("occupancy, γ"): _(
            "The share of the text's probability that passes through a cell (its posterior "
            "probability). Each frame sums to 1."
        ),
        _("loss"): _("−ln P of the text, with the natural log. Training makes it smaller."),
        _("gradient"): _(
            "How fast the loss grows with a logit u, the network's score for a symbol before "
            "softmax turns the scores into probabilities."
        ),
    }


def of_listening() -> dict[str, str]:
    return {
        _("waveform"): _("The pressure of the air over time. It is wide where the sound is loud."),
        _("spectrogram"): _(
            "Which frequencies the sound holds at each moment, from 0 at the bottom to 8,000 Hz "
            "at the top. Darker is louder."
        ),
        _("matrix"): _(
            "The recogniser's output: a probability for each symbol (row) in each frame (column) "
            "of about 20 ms. Darker is likelier. The top row is the blank, which writes nothing."
        ),
        _("signal-to-noise ratio"): _(
            "How much louder the speech is than the added noise, in decibels (dB). At 10 dB it "
            "has ten times the power of the noise, and at 0 dB the same."
        ),
        _("rivals"): _(
            "The other texts that the frames round a word could spell, judged by the sound alone. "
            "✗ marks a word that was not said."
        ),
    }
