"""Finds or makes the account of a login, and begins and ends its session."""

from hashlib import sha256

from msgspec.structs import replace

from gintui.engine.errors import N_, GinError
from gintui.play.lobby import Welcome
from gintui.server.account_removal import link_key
from gintui.server.accounts import names
from gintui.server.accounts.codes import WRONG_CODE
from gintui.server.accounts.model import Account, Login, PublicKey, State
from gintui.server.config import Config, Limits
from gintui.server.daily import utc_offset
from gintui.server.db import accounts, codes, matches, seats, sessions, terms
from gintui.server.db.database import Transaction

BANNED = N_("The operator has closed this account")
NO_ACCOUNT = N_("A guest has no account: connect with an ssh key to get one")


def begin_session(
    tx: Transaction, login: Login, config: Config, token: str, node: str
) -> tuple[Account, Welcome]:
    account = _account_for(tx, login, config.limits)
    table = _table_to_return_to(tx, account.id)
    sessions.begin(tx, account.id, token, node, login.address)
    # Undo lasts one connection, and the last may have ended with its node.
    seats.empty_trash(tx, account.id)
    return account, replace(_welcome_for(tx, login, account, config), table=table, utc_offset=utc_offset())


def end_session(tx: Transaction, account: int, token: str, has_quit: bool = False) -> None:
    if sessions.end(tx, account, token, has_quit):
        seats.empty_trash(tx, account)
        accounts.mark_seen(tx, account)


def with_known_cookie(tx: Transaction, login: Login, config: Config) -> Login:
    """A browser is a guest until its player chooses a name. A private server has checked it already."""
    if not login.cookie:
        return login
    if accounts.by_key(tx, login.cookie) or login.code:
        return replace(login, key=login.cookie)
    if not config.admits_anyone:
        raise GinError(N_("This browser is no longer linked to an account"))
    return replace(login, key=None)


def account_for_command(tx: Transaction, login: Login, limits: Limits) -> Account:
    if not login.key:
        raise GinError(NO_ACCOUNT)
    account = _account_for(tx, login, limits)
    if account.state is State.UNDECIDED:
        raise GinError(
            N_("{name} exists. Connect with no command, to link this computer or start anew"),
            name=_member_called(tx, login.user_name) or account.name,
        )
    return account


def check_room_for_account(tx: Transaction, limits: Limits) -> None:
    if accounts.created_in_last_hour(tx) >= limits.max_new_accounts:
        raise GinError(
            N_("Sorry, the server has made all the new accounts it may in an hour. Please try later")
        )


def _account_for(tx: Transaction, login: Login, limits: Limits) -> Account:
    if not login.key and login.cookie:
        origin = login.cookie.fingerprint
        return accounts.guest_from(tx, origin) or accounts.create_guest(tx, login.user_name, origin)
    if not login.key:
        origin = sha256(repr((login.user_name, login.address)).encode()).hexdigest()
        return accounts.expected_guest(tx, origin) or accounts.create_guest(tx, login.user_name, origin)
    account = accounts.by_key(tx, login.key)
    if account and account.state not in (State.MEMBER, State.UNDECIDED):
        raise GinError(BANNED)
    if login.code and (code := codes.find(tx, login.code)):
        return _by_code(tx, code, login.user_name, login.key, account, limits.max_matches)
    # A used code stays in the shell's history, so it does not stop a known key.
    if account:
        return account
    if login.code:
        raise GinError(WRONG_CODE)
    check_room_for_account(tx, limits)
    state = State.UNDECIDED if _member_called(tx, login.user_name) else State.MEMBER
    return accounts.create(tx, login.user_name, login.key, state)


def _table_to_return_to(tx: Transaction, account: int) -> str | None:
    """One whose clock is running, or else the one at which the last connection dropped."""
    for match_id, _seat, _clock in terms.running(tx, account):
        return match_id
    replaced = sessions.of_account(tx, account)
    dropped_from = replaced.match if replaced else accounts.expected_at(tx, account)
    return dropped_from if dropped_from and matches.is_in_play(tx, dropped_from) else None


def _welcome_for(tx: Transaction, login: Login, account: Account, config: Config) -> Welcome:
    namesake = None if account.state is State.MEMBER or login.cookie else _member_called(tx, login.user_name)
    is_guest = account.state is State.GUEST
    return Welcome(
        config.name,
        config.welcome,
        is_guest,
        is_browser=login.cookie is not None,
        may_have_a_key=is_guest and (login.has_offered_key or namesake is not None),
        taken_name=(namesake or account.name) if account.state is State.UNDECIDED else None,
    )


def _by_code(
    tx: Transaction, code: codes.Code, user_name: str, key: PublicKey, account: Account | None, quota: int
) -> Account:
    if account and code.account not in (None, account.id):
        # Linking would merge that account away, which its player must choose knowingly.
        if account.state is State.MEMBER:
            words = N_("This key is {name}'s. To move it, connect with no code and type it under Settings")
            raise GinError(words, name=account.name)
        link_key(tx, key, account.id, code, quota)
    elif code.account is not None:
        accounts.give_key(tx, key, code.account)
    else:
        account = account or accounts.create(tx, user_name, key)
        accounts.set_state(tx, account.id, State.MEMBER)
    codes.use(tx, code)
    if code.is_from_operator:
        accounts.mark_invited(tx, key)
    return accounts.active(tx, code.account or (account.id if account else None))


def _member_called(tx: Transaction, user_name: str) -> str | None:
    alike = accounts.named_alike(tx, next(names.candidates(user_name, "")))
    return next((account.name for account in alike if account.state is State.MEMBER), None)
