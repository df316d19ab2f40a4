"""The least that any durable service must do: unpack a frame, commit one row, and reply."""

import asyncio
import sqlite3
import sys

import msgpack
from websockets.asyncio.server import serve

from bleedout_bridge.data.database import DURABLE


async def main(path):
    database = sqlite3.connect(path, isolation_level=None)
    database.executescript(f"{DURABLE} CREATE TABLE entries (frame BLOB);")

    async def answer(connection):
        async for frame in connection:
            message = msgpack.unpackb(frame)
            database.execute("INSERT INTO entries VALUES (?)", (frame,))
            await connection.send(msgpack.packb({"type": "result", "id": message.get("id")}))

    async with serve(answer, "127.0.0.1", 0, compression=None) as server:
        print(f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}/#token=none", flush=True)
        await server.serve_forever()


asyncio.run(main(sys.argv[1]))
