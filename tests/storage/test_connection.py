import subprocess
import sys

FIRST_TRANSACTION = """
import asyncio
from sqlalchemy import text
from storage.connection import Connection, connect, raw_connection

def work(db):
    raw_connection(db).execute("CREATE TABLE omens (text)")
    return db.scalar(text("SELECT name FROM sqlite_master")), raw_connection(db).in_transaction

async def main():
    async with Connection(lambda: connect(None), writes=True) as connection:
        print(*await connection.transact(work))

asyncio.run(main())
"""


def test_the_first_transaction_of_a_process_outlasts_setting_up_sqlalchemy():
    done = subprocess.run(
        [sys.executable, "-c", FIRST_TRANSACTION], capture_output=True, text=True, check=True
    )
    assert done.stdout.split() == ["omens", "True"]
