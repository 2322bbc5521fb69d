"""`lmedu ngram-count` and `lmedu ngram`, with the flags of SRILM's two programs."""

from lmedu.cli.srilm.flags import parse_ngram, parse_ngram_count


def ngram_count(argv: list[str]) -> None:
    options = parse_ngram_count(argv)
    from lmedu.cli.srilm import estimating  # only now, so that --help answers at once

    estimating.run(options)


def ngram(argv: list[str]) -> None:
    options = parse_ngram(argv)
    from lmedu.cli.srilm import applying

    applying.run(options)
