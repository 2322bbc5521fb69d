"""How classic language models work: n-grams, CTC, maximum entropy and subword embeddings."""
