import pytest

from campaign.storage.folder import Folder
from campaign.storage.servers import Servers


@pytest.fixture
def folder(tmp_path):
    return Folder(tmp_path)


@pytest.fixture
async def servers(folder):
    servers = Servers(folder, most_open=4)
    yield servers
    await servers.close()
