import pytest

from bastion.words import languages, speaking


@pytest.fixture(params=list(languages()))
def language(request):
    with speaking(request.param):
        yield request.param
