import pytest


@pytest.fixture(params=["py65", "fast"])
def core(request):
    """The name of each 6502 core."""
    if request.param == "fast":
        pytest.importorskip("numba")
    return request.param
