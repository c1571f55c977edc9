"""Decides which tests share a process under `pytest -n N --dist loadgroup`.

A file stays together, so its module fixtures are made once. Each process makes its own session
fixtures, with folders and sockets of its own.
"""

import pytest

# Tests that use one of these fixtures keep their files together: two Ray clusters that start at
# once may pick the same ports.
EXCLUSIVE_FIXTURES = ("ray_cluster",)


@pytest.hookimpl(tryfirst=True)  # xdist reads the marks in the same hook.
def pytest_collection_modifyitems(items):
    groups = {
        item.path: fixture
        for item in items
        for fixture in EXCLUSIVE_FIXTURES
        if fixture in item.fixturenames
    }
    for item in items:
        own = f"{item.path.parent.name}.{item.path.stem}"
        item.add_marker(pytest.mark.xdist_group(groups.get(item.path, own)))
        if "ray_cluster" in item.fixturenames:
            item.add_marker(pytest.mark.cluster)
