"""Where included files are found, what is taken from them, and what a root keeps out."""

import os

import pytest

from hammer.errors import InputError
from hammer.reading import Includes, read_file, read_text, self_contained
from hammer.reading.source import Source


@pytest.fixture
def write(tmp_path):
    def write_file(name, text):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return path

    return write_file


def axioms(*names):
    return "".join(f"fof({name}, axiom, p({name})).\n" for name in names)


def test_formulas_arrive_in_order_with_their_own_places(write):
    inner = write("sub/inner.ax", "\n" + axioms("b"))
    write("sub/outer.ax", "include('inner.ax').")
    problem = read_file(
        write("main.p", axioms("a") + "include('sub/outer.ax', *).\n" + axioms("c"))
    )
    assert problem.names() == ["a", "b", "c"]
    assert problem.formula(1)[3:] == (str(inner), 2)
    assert problem.formula(2)[4] == 3


def test_the_tptp_variable_comes_after_the_problems_folder(write, tmp_path, monkeypatch):
    write("library/Axioms/x.ax", axioms("far"))
    main = write("problems/main.p", "include('Axioms/x.ax').")
    monkeypatch.setenv("TPTP", str(tmp_path / "library"))
    assert read_file(main).names() == ["far"]
    write("problems/Axioms/x.ax", axioms("near"))
    assert read_file(main).names() == ["near"]


def test_a_selection_reaches_nested_files_and_nothing_before(write):
    write("inner.ax", axioms("b", "c", "d"))
    write("outer.ax", "tff(t, type, s: $tType). include('inner.ax', [b, 'c'])." + axioms("e"))
    assert read_file(write("m.p", axioms("a") + "include('outer.ax', [c, t]).")).names() == [*"ac"]
    assert read_file(write("m.p", "include('outer.ax', []).")).sorts() == ["$i", "s"]
    for absent in "ad":
        with pytest.raises(InputError, match=f"m.p:2:1: 'outer.ax' has no formula named {absent}"):
            read_file(write("m.p", axioms("a") + f"include('outer.ax', [{absent}])."))


def test_an_error_names_the_included_file(write):
    write("bad.ax", axioms("a") + "fof(b, axiom, p(.")
    with pytest.raises(InputError, match=r"bad\.ax:2:17: unexpected '\.'"):
        read_file(write("main.p", "include('bad.ax')."))


def test_a_cycle_through_a_link_is_refused(write, tmp_path):
    main = write("main.p", "include('link.p').")
    (tmp_path / "link.p").symlink_to(main)
    with pytest.raises(InputError, match="includes itself"):
        read_file(main)


def test_includes_nest_up_to_their_limit(write):
    files = [write(f"{n}.ax", f"include('{n + 1}.ax').") for n in range(65)]
    write("65.ax", axioms("deep"))
    assert read_file(files[1]).names() == ["deep"]
    with pytest.raises(InputError, match="more than 64 deep"):
        read_file(files[0])


@pytest.mark.parametrize(
    ("depth", "size", "cause"), [(40, 0, "more than 10,000 includes"), (12, 10**5, "over 256 MB")]
)
def test_includes_that_double_are_refused_after_few_readings(
    write, monkeypatch, depth, size, cause
):
    files = [write(f"{n}.ax", f"include('{n + 1}.ax')." * 2) for n in range(depth)]
    write(f"{depth}.ax", " " * size)
    loaded, load = [], Source.load
    monkeypatch.setattr(Source, "load", lambda *given: loaded.append(given) or load(*given))
    with pytest.raises(InputError, match=cause):
        read_file(files[0])
    assert len(loaded) < 4 * depth


def test_repeated_includes_within_the_limits_are_all_read(write):
    files = [write(f"{n}.ax", f"include('{n + 1}.ax')." * 2) for n in range(6)]
    write("6.ax", axioms("a"))
    assert read_file(files[0]).names() == ["a"] * 64


def test_a_self_contained_text_reads_as_the_same_problem(write):
    write("x.ax", "\ufefftff(s,type,s: $tType). % é\r\ntff(c,type,'é': s).\n" + axioms("a", "b"))
    main = write("main.p", "include('x.ax', [b]). tff(g, conjecture, % why\n 'é' = 'é').")
    original, copy = read_file(main), read_text(self_contained(main))
    assert copy.names() == original.names() == ["b", "g"]
    assert copy.export([0, 1]) == original.export([0, 1])


def test_a_text_without_includes_keeps_its_lines():
    text = "% note\n" + axioms("a")
    assert self_contained(text) == text


class TestUnderARoot:
    @pytest.fixture
    def root(self, write, tmp_path, monkeypatch):
        write("root/sub/inside.ax", axioms("inside"))
        write("root/sub/climbs.ax", "include('../../outside/secret.ax').")
        write("root_twin/secret.ax", axioms("secret"))
        secret = write("outside/secret.ax", axioms("secret"))
        root = tmp_path / "root"
        (root / "file_link").symlink_to(secret)
        (root / "folder_link").symlink_to(secret.parent)
        (root / "inner_link").symlink_to("sub/inside.ax")
        (root / "loop").symlink_to("loop")
        os.mkfifo(root / "pipe")
        monkeypatch.setenv("TPTP", str(secret.parent))
        monkeypatch.chdir(secret.parent)
        return root

    @pytest.mark.parametrize("name", ["sub/inside.ax", "sub/../sub/inside.ax", "inner_link"])
    def test_files_inside_are_read_without_showing_the_root(self, root, name):
        problem = read_text(f"include('{name}').", includes=Includes.confined(root))
        assert problem.formula(0) == ("inside", "axiom", "fof", name, 1)

    @pytest.mark.parametrize(
        "name",
        [
            "secret.ax",
            "../outside/secret.ax",
            "../outside/absent.ax",
            "../root_twin/secret.ax",
            "{parent}/outside/secret.ax",
            "file_link",
            "folder_link/secret.ax",
            "loop/../file_link",
            "sub/climbs.ax",
            "sub",
            "pipe",
            pytest.param("x" * 5000, id="long"),
        ],
    )
    @pytest.mark.parametrize("read", [read_text, self_contained])
    def test_everything_else_gets_one_answer(self, root, name, read):
        text = f"include('{name.format(parent=root.parent)}')."
        with pytest.raises(InputError, match=r"there is no file .* under the include root"):
            read(text, includes=Includes.confined(root))
