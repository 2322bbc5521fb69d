import pytest

from lmedu import ngram, text
from lmedu.ngram.vocabulary import BULK


@pytest.mark.parametrize("convention", ngram.CONVENTIONS)
def test_a_large_vocabulary_gets_the_same_numbers_as_word_by_word(convention):
    words = [f"{'é' * (i % 9)}{i}" for i in range(2 * BULK)]
    training = text.parse(" ".join(words[::2] * 2))  # one sentence, so NLTK's markers are rare
    vocabulary = ngram.count(training, 2, convention, unk_cutoff=2).vocabulary
    asked = ["<s>", "</s>", "<unk>", "<UNK>", *words]
    assert vocabulary.ids_in_bulk(asked).tolist() == vocabulary.ids(asked).tolist()
