import pytest

from bot.model import deadlines
from bot.model.play import votes
from bot.model.results.closing import close
from bot.model.results.stats import Count
from bot.model.seat import Player
from bot.model.snapshot import Snapshot
from bot.model.stage import Stage
from tests.model.tables import TIMING, game_of, move


def test_a_game_is_finished_only_once_it_has_a_result():
    table, counts = game_of(2), (Count(Player(1), 1, 1),)
    with pytest.raises(AssertionError):
        close(table, Stage.FINISHED, counts)
    closed = close(move(table, "0 resign"), Stage.FINISHED, counts)
    assert (closed.stage, closed.counts) == (Stage.FINISHED, counts)


@pytest.mark.parametrize("ending", [Stage.CANCELLED, Stage.EXPIRED])
def test_a_game_that_is_cut_short_keeps_its_moves_but_shows_no_cards_or_votes_and_is_never_due(ending):
    playing = votes.cast(game_of(3), None, 1, 0)
    table = close(playing, ending)
    view = Snapshot(table).view(1)
    assert (table.stage, table.game, view.game, view.votes) == (ending, playing.game, None, ())
    assert deadlines.due(table, TIMING) is None
