"""install_python.py VERSION FOLDER: installs conda-forge's Python, for Debian has only one."""

import asyncio
import sys

from rattler import VirtualPackage, install, solve


async def main(version: str, folder: str) -> None:
    wanted = [f"python={version}", "pip"]
    packages = await solve(["conda-forge"], wanted, virtual_packages=VirtualPackage.detect())
    await install(packages, target_prefix=folder, show_progress=False)


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
