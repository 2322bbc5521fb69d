import shlex
import subprocess
import sys
import tomllib

import pytest
from packaging.requirements import Requirement

from lmedu import neural
from lmedu.errors import InputError
from lmedu.text import extras, split
from lmedu.text.extras import NEURAL
from lmedu.text.pieces import Pieces


@pytest.fixture
def without_the_extra(monkeypatch):
    for package in NEURAL.packages:
        monkeypatch.setitem(sys.modules, package, None)


def test_importing_it_loads_none_of_the_extra():
    program = f"import sys, lmedu.neural; assert not set({NEURAL.packages}) & set(sys.modules)"
    subprocess.run([sys.executable, "-c", program], check=True)


@pytest.mark.parametrize(
    "use",
    [
        neural.load,
        neural.download,
        neural.download_size,
        lambda name: split("tea", Pieces(name, "{}", 0, 0, 1)),
    ],
)
def test_using_it_gives_the_command_that_adds_the_extra(without_the_extra, use):
    assert not neural.is_installed()
    assert not neural.is_here("distilbert/distilgpt2")
    with pytest.raises(InputError) as refusal:
        use("distilbert/distilgpt2")
    assert str(refusal.value).endswith(neural.install_command())


def test_the_command_installs_this_folder_into_this_python():
    assert sys.executable in neural.install_command()
    assert neural.install_command().endswith(f' --editable "{extras.CHECKOUT}[neural]"')


@pytest.mark.parametrize("extra", [NEURAL, extras.CHINESE])
def test_without_a_source_folder_the_command_names_the_packages(extra, monkeypatch, tmp_path):
    project = tomllib.loads((extras.CHECKOUT / "pyproject.toml").read_text("utf-8"))["project"]
    monkeypatch.setattr(extras, "CHECKOUT", tmp_path)
    asked = shlex.split(extra.install_command().partition(" -m pip install ")[2])
    listed = project["optional-dependencies"][extra.name]
    assert set(map(Requirement, asked)) == set(map(Requirement, listed))
