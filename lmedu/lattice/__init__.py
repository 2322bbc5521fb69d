"""Which words did they mean? The best path through candidate words, under an n-gram model.

A `Lattice` comes from a map or a keypad (`candidates.py`), from `unspaced.py` or from `pinyin/`.
`viterbi.py` is the search, and `decoding.py` runs it and keeps its working.
"""

from lmedu.lattice.candidates import Lattice, from_map, keypad_digits, keypad_map
from lmedu.lattice.decoding import Search, search
from lmedu.lattice.evaluation import Accuracy, Segmentation, evaluate, evaluate_segmentation
from lmedu.lattice.maps import read_map, write_map
from lmedu.lattice.paths import Node, Path, Step, Way
from lmedu.lattice.pinyin.readings import pinyin_map, to_pinyin
from lmedu.lattice.pinyin.words import from_pinyin
from lmedu.lattice.unspaced import from_unspaced, longest_match

__all__ = [
    "Accuracy",
    "Lattice",
    "Node",
    "Path",
    "Search",
    "Segmentation",
    "Step",
    "Way",
    "evaluate",
    "evaluate_segmentation",
    "from_map",
    "from_pinyin",
    "from_unspaced",
    "keypad_digits",
    "keypad_map",
    "longest_match",
    "pinyin_map",
    "read_map",
    "search",
    "to_pinyin",
    "write_map",
]
