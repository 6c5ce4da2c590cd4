"""Removing an account: by deleting it, or by linking its last key to another, which takes its matches."""

import asyncio
import os
import shutil

from gintui.engine.errors import N_, GinError
from gintui.server.accounts.model import PublicKey, State
from gintui.server.services import Services
from gintui.storage.atomic_write import make_folder
from gintui.storage.autosave import unused_id
from gintui.storage.errors import from_system
from gintui.storage.folders import SUFFIX, Folders
from gintui.study.stored import merge_study


async def check_linkable(services: Services, account: int, target: int) -> None:
    if target == account:
        raise GinError(N_("Type that code on your other computer, not on this one"))
    name, matches = services.accounts.active(target).name, services.matches
    if services.accounts.has_one_key(account):
        in_play, between = await matches.in_play(account), matches.rows.listed_against(account, target)
        if in_play.keys() & between:
            raise GinError(N_("Finish or resign your match against {name} first"), name=name)
        if moving := matches.count(account) - len(between):
            matches.check_quota(target, moving)


def link_key(services: Services, key: PublicKey, account: int, target: int) -> None:
    """The account's process must have ended."""
    is_last = services.accounts.has_one_key(account)
    if is_last:
        folders = services.data.folders_of(account), services.data.folders_of(target)
        merge_study(*folders)
        _move_saves(*folders)
    with services.database.transaction():
        services.accounts.move_key(key, target)
        if is_last:
            services.matches.rows.move_seats(account, target)
            services.accounts.set_state(account, State.DELETED)


async def purge(services: Services, account: int) -> None:
    """Opponents keep their matches, and win the unfinished ones. If interrupted, it can be run again."""
    await services.matches.resign_all(account)
    await asyncio.to_thread(shutil.rmtree, services.data.folders_of(account).data, ignore_errors=True)
    services.accounts.delete(account)


def _move_saves(source: Folders, target: Folders) -> None:
    try:
        make_folder(target.saves)
        for save in list(source.saves.glob(f"*{SUFFIX}")):
            taken = os.path.lexists(target.save_path(save.stem))
            save.rename(target.save_path(unused_id(target) if taken else save.stem))
    except OSError as error:
        raise from_system(error) from None
