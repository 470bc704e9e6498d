from bot.tables import lobby, showing, votes
from bot.model.display import BOARD, Display, Page, Peek
from bot.model.people import Group, Person
from bot.model.venue_id import GroupVenue
from tests.tables.tables import game_of, lobby_of, move


def after(table, change):
    before = table.copy()
    change(table)
    showing.follow_change(before, table)
    return table


def test_the_board_takes_its_groups_names_and_look_and_keeps_its_page():
    table = lobby_of(venue=GroupVenue(-100, 7))
    table.displays[BOARD] = Display(page=Page.RULES)
    showing.follow_group(table, Group(-100, "Club", "ru", topics={7: "Cards", 8: "Talk"}))
    assert (table.title, table.topic) == ("Club", "Cards")
    assert table.displays[BOARD] == Display("ru", True, page=Page.RULES)


def test_a_seat_follows_its_person():
    table = game_of(2)
    showing.follow_person(table, Person(2, "Vera", "ru", picture=True))
    assert (table.seats[1].player.name, table.displays[2]) == ("Vera", Display("ru", True))


def test_only_the_board_and_those_with_a_seat_have_a_display():
    table = lobby_of(1, 2)
    showing.follow_group(table, Group(-100, "", "en"))
    showing.follow_person(table, Person(3, "", "en"))
    showing.change(table, 4, page=Page.RULES)
    assert set(table.displays) == {BOARD, 1, 2}
    assert set(after(table, lambda table: lobby.remove(table, 2, 0)).displays) == {BOARD, 1}


def test_a_choice_of_cards_lasts_for_its_turn():
    table = game_of(3)
    showing.change(table, 1, picked=0, ticked=())
    display = after(table, lambda table: votes.cast(table, None, 2, 0)).displays[1]
    assert (display.picked, display.ticked) == (0, ())
    display = after(table, lambda table: move(table, "0 attack 6s")).displays[1]
    assert (display.picked, display.ticked) == (None, None)


def test_a_kick_closes_the_hand_in_the_group():
    table = game_of(3)
    showing.change(table, 3, peek=Peek("tap", 0))
    assert after(table, lambda table: votes.carry(table, 2, 0)).displays[3].peek is None


def test_writing_below_a_hand_is_no_visible_change():
    table = game_of(2)
    before = table.copy()
    showing.change(table, 2, last_written=7)
    assert (table.displays[2].last_written, table) == (7, before)
