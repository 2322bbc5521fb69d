#!/usr/bin/env bash
# Install lmedu and its peers into the virtual environment named by $1.
# Debian provides the rest: apt-get install time dict-gcide opennlp default-jdk-headless cmake \
#   libboost-{program-options,system,thread,test}-dev
set -u
venv=$(realpath -m "$1")
[ -d "$venv" ] || "${PYTHON:-python3}" -m venv "$venv" || exit
"$venv/bin/pip" install --quiet --editable . || exit
# An ordinary install does this too. Without it, Python may compile the source at every start.
"$venv/bin/python" -m compileall -q lmedu
for extra in chinese neural; do
    "$venv/bin/pip" install --quiet --editable ".[$extra]" || echo "could not install the extra $extra" >&2
done

for peer in nltk kenlm gensim fasttext fast-ctc-decode flashlight-text jiwer minicons; do
    "$venv/bin/pip" install --quiet "$peer" || echo "could not install $peer" >&2
done

# The kenlm package holds the source of lmplz, but does not build it.
build_lmplz() (
    cd "$(mktemp -d)" &&
        "$venv/bin/pip" download --quiet --no-deps --no-binary kenlm kenlm &&
        tar xf kenlm-*.tar.gz --strip-components=1 &&
        cmake -B build -DCMAKE_BUILD_TYPE=Release . &&
        cmake --build build --target lmplz --parallel 2 &&
        cp build/bin/lmplz "$venv/bin/"
)
[ -x "$venv/bin/lmplz" ] || build_lmplz >"$venv/lmplz.log" 2>&1 ||
    echo "could not build lmplz; see $venv/lmplz.log" >&2
