"""The server's shared state, built once and passed to whatever needs it."""

from gintui.server.accounts.codes import LinkCodes, WrongGuesses
from gintui.server.config import Limits
from gintui.server.data_folder import DataFolder
from gintui.server.db.accounts import Accounts
from gintui.server.db.challenges import Challenges
from gintui.server.db.database import Database
from gintui.server.db.matches import Matches
from gintui.server.lobby.challenges import ChallengeService
from gintui.server.lobby.presence import Presence
from gintui.server.matches.service import MatchService
from gintui.server.rollout_pool import RolloutPool


class Services:
    def __init__(self, data: DataFolder, database: Database, limits: Limits) -> None:
        self.data, self.database = data, database
        self.accounts, challenges = Accounts(database), Challenges(database)
        self.presence = Presence(self.accounts, challenges)
        self.matches = MatchService(data, Matches(database), self.presence, limits.max_matches)
        self.challenges = ChallengeService(challenges, self.accounts, self.matches, self.presence)
        self.link_codes, self.wrong_guesses = LinkCodes(), WrongGuesses()
        self.rollouts = RolloutPool(limits)
