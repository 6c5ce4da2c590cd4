"""What becomes of an account's matches and files when it is merged into another, or deleted."""

import asyncio
import os
import shutil

from gintui.server.db.accounts import PublicKey, State
from gintui.server.data_folder import ServerData
from gintui.server.lobby.challenges import Hall
from gintui.server.db.database import Ledger
from gintui.storage.atomic import make_folder
from gintui.storage.errors import from_system
from gintui.storage.folders import SUFFIX, Folders
from gintui.storage.match_file import unused_id


def link_key(data: ServerData, ledger: Ledger, hall: Hall, key: PublicKey, account: int, heir: int) -> None:
    """An account's last key takes the matches with it. The account's process must have ended."""
    is_last = hall.accounts.has_one_key(account)
    if is_last:
        _move_saves(data.folders_of(account), data.folders_of(heir))
    with ledger.durably():
        hall.accounts.move_key(key, heir)
        if is_last:
            hall.duels.hand_over(account, heir)
            hall.accounts.set_state(account, State.DELETED)


async def clear_away(data: ServerData, hall: Hall, account: int) -> None:
    """Opponents keep their duels, and win the unfinished ones. Cut short, it can be done again."""
    await hall.duels.resign_all(account)
    await asyncio.to_thread(shutil.rmtree, data.folders_of(account).data, ignore_errors=True)
    hall.accounts.forget(account)


def _move_saves(source: Folders, heir: Folders) -> None:
    try:
        make_folder(heir.saves)
        for save in list(source.saves.glob(f"*{SUFFIX}")):
            taken = os.path.lexists(heir.save_path(save.stem))
            save.rename(heir.save_path(unused_id(heir) if taken else save.stem))
    except OSError as error:
        raise from_system(error) from None
