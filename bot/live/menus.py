"""What the page shows round a game, laid out from the same offers and wording as the chat's."""

from bot.i18n import Words
from bot.live import blocks
from bot.live.frames import Json, button, plain
from bot.model.lobby.lineup import SIDE_CHOICES
from bot.model.lobby.solo import SoloMenu
from bot.model.menus import MY_CLUBS, MY_FRIENDS, MY_RESULTS, PLAY_WITH_FRIENDS, CountPage, FriendsPage, StartOffers
from bot.model.offers import MY_COUNTS, MY_GAMES, Offers
from bot.model.option_offers import FINER_POINTS, OptionOffers
from bot.model.options import Options, Timing
from bot.model.outcomes import RulesInFull
from bot.model.plan_offers import PlanOffers
from bot.model.results.stats import Stats
from bot.model.seat import Presence
from bot.model.view import TableView
from bot.wording import counts, lineup, lobby, phrases, plans, results
from bot.wording.rules import rules_body, rules_title


def start(menu: SoloMenu, words: Words) -> list[Json]:
    offers = StartOffers(menu)
    return blocks.present(
        blocks.choice(offers.rules(), words),
        blocks.note(lobby.last_rules(menu, words)),
        blocks.choice(offers.levels(), words, words.plain("choose-level")),
        blocks.choice(offers.seats(), words, words.plain("choose-seats")),
        blocks.choice(offers.teams(), words),
    )


def start_buttons(menu: SoloMenu, words: Words, timing: Timing) -> list[Json]:
    rulebook = _rulebook(menu.options, words, timing, solo=True, seal="")
    how_to_play = blocks.opens(rulebook) | {"name": "rules", "label": words.plain("button-how-to-play")}
    return blocks.present(
        blocks.row([StartOffers(menu).play()], words),
        blocks.row([PLAY_WITH_FRIENDS], words),
        blocks.tiles([how_to_play, MY_COUNTS, MY_GAMES, MY_RESULTS], words),
    )


def lobby_tiles(table: TableView, words: Words, timing: Timing, username: str) -> list[Json]:
    """Their menus are part of the state, and so keep up with what others change."""
    if table.is_waiting_list or (table.my_seat and table.my_seat.presence is Presence.EXPECTED):
        return []
    menus = [_invitation(table, words, username), _computers(table, words), _lobby_rules(table, words, timing)]
    menus.append(_later(table, words))
    return blocks.present(blocks.tiles([blocks.opens(menu) for menu in menus if menu], words))


def sides(table: TableView, seats: list[Json], words: Words) -> list[Json]:
    """Of a lobby with partners. The way to join a side stands under that side."""
    if (shown := table.lineup) is None or table.is_waiting_list:
        return []
    columns = [
        {"name": words.plain("button-side", side=choice), "free": shown.a_side - len(shown.on(side))}
        for choice, side in SIDE_CHOICES.items()
        if side is not None
    ]
    who_is_where = {"kind": "lineup", "seats": seats, "sides": columns, "byLot": words.plain("sides-by-lot")}
    return blocks.present(who_is_where, blocks.choice(Offers(table).sides(), words))


def planned_time(table: TableView, words: Words) -> list[Json]:
    if table.plan is None:
        return []
    if table.plan.starts_at:
        return blocks.present(blocks.moment(table.plan.starts_at), blocks.note(plans.weekly(table.plan, words)))
    zones = PlanOffers(table).zones() if table.may_manage else []
    return blocks.present(*(blocks.row(zones[start : start + 3], words) for start in range(0, len(zones), 3)))


def series(table: TableView, words: Words) -> list[Json]:
    lines = blocks.count(results.series_counts(table), table.my_seat.user if table.my_seat else None, words)
    return blocks.present(blocks.note(results.series_title(table, words)), lines) if lines else []


def duraks(page: CountPage, words: Words) -> Json:
    months = page.months()
    clubs = [
        block
        for club in page.clubs
        for block in (
            blocks.note(f"<b>{counts.club_name(club, words)}</b>", counts.title(page, club, words) if months else ""),
            blocks.count(page.lines(club), page.asker.user, words),
            blocks.note(*counts.below_the_lines(page, club, words)),
        )
    ]
    uneven = any(len({each.games for each in club.counts}) > 1 for club in page.clubs)  # Or the order is plain to see.
    return blocks.menu(
        "count",
        words.plain("command-duraks"),
        blocks.choice(page.periods(), words),
        *(clubs or [blocks.text(counts.title(page, None, words) if months else "", words.html("count-none-lately"))]),
        blocks.row(page.other_pages() + page.clubs_in_full(), words),
        blocks.note(words.html("count-order") if uneven else ""),
        blocks.row(months, words),  # Low down, as a sheet grows upwards from under the finger.
        blocks.row([MY_FRIENDS] * bool(page.clubs) + [*page.every_club(), MY_RESULTS], words),
    )


def friends(page: FriendsPage, words: Words) -> Json:
    lines = zip(counts.friend_lines(page, words), page.challenges(), strict=True)
    return blocks.menu(
        "friends",
        words.plain("command-duraks"),
        blocks.note(words.html("friends-title")),
        *(blocks.line(text, offer, words.plain("button-challenge"), words) for text, offer in lines),
        blocks.row(page.other_pages(), words),
        blocks.row([MY_CLUBS, MY_RESULTS], words),
    )


def stats(record: Stats, words: Words) -> Json:
    return blocks.menu("stats", words.plain("command-stats"), *blocks.paragraphs(counts.stats_body(record, words)))


def rules(shown: RulesInFull, words: Words, timing: Timing) -> Json:
    return _rulebook(shown.options, words, timing, solo=shown.solo, seal=shown.seal)


def _rulebook(options: Options, words: Words, timing: Timing, *, solo: bool, seal: str) -> Json:
    lines = rules_body(options, words, timing, solo=solo, seal=seal).splitlines()
    return blocks.menu("rulebook", plain(rules_title(options, words)), *map(blocks.text, lines))


def _invitation(table: TableView, words: Words, username: str) -> Json:
    assert table.lobby
    link = lobby.start_link(username, table.lobby.invite)
    copy = {"name": "copy", "label": words.plain("button-copy"), "copy": link}
    return blocks.menu(
        "invite",
        words.plain("button-invite"),
        blocks.row(Offers(table).call_everyone(), words),
        blocks.note(words.html("lobby-invite", link=link)),
        blocks.row([blocks.link("share", words.plain("button-share"), lobby.share_link(table, link, words))], words),
        blocks.row([copy, *([button(Offers(table).replace_invite(), words)] if table.may_manage else [])], words),
    )


def _later(table: TableView, words: Words) -> Json | None:
    offers = PlanOffers(table)
    if not (offers.available and table.may_manage):
        return None
    return blocks.menu(
        "later",
        phrases.plain(offers.title, words),
        *planned_time(table, words),  # What comes and goes is above, as a sheet grows upwards from under the finger.
        blocks.row(offers.instead(), words),
        blocks.row(offers.weekly(), words),
        blocks.choice(offers.days(), words),
        blocks.note(words.html("plan-which-zone-on-page") if offers.zones() else ""),
        blocks.choice(offers.spans(), words),
        blocks.choice(offers.hours(), words),
    )


def _computers(table: TableView, words: Words) -> Json | None:
    if not (table.may_manage or table.my_seat):
        return None
    levels, remove = Offers(table).computers()
    add = [offer for offer in levels if offer.usable]
    if not (add or remove):
        return None
    return blocks.menu(
        "computers",
        words.plain("button-computers"),
        *(blocks.row([offer], words) for offer in remove),  # Above, as a sheet grows upwards from under the finger.
        blocks.note(words.html("lobby-computers") if add else ""),
        blocks.row(add, words),
    )


def _lobby_rules(table: TableView, words: Words, timing: Timing) -> Json:
    offers, locked = OptionOffers.of_a_lobby(table), not table.may_manage
    finer_points = blocks.menu(
        "options",
        words.plain("more-options-title"),
        blocks.choice(offers.presets(), words, locked=locked),
        *(blocks.choice(offers.values(key), words, locked=locked) for key in FINER_POINTS),
    )
    return blocks.menu(
        "rules",
        words.plain("button-rules"),
        blocks.note(words.html("not-your-rules") if locked else ""),
        blocks.choice(offers.games(), words, locked=locked),
        blocks.note(words.html("lobby-presets")),
        blocks.choice(offers.game_or_cup(), words, locked=locked),
        blocks.choice(offers.rounds(), words, locked=locked),
        blocks.choice(offers.table_sizes(len(table.seats)), words, locked=locked),
        blocks.choice(offers.values("teams"), words, locked=locked),
        blocks.note(lineup.too_few_cards(table.options, words)),
        blocks.choice(offers.values("throwers"), words, locked=locked),
        blocks.choice(offers.passings(timing), words, locked=locked),
        blocks.note(lobby.about_passing(words, timing)),
        blocks.choice(offers.decks("option-deck"), words, locked=locked),
        blocks.choice(offers.paces(timing), words, words.plain("choose-pace"), locked=locked),
        blocks.row([blocks.opens(finer_points)], words),
    )
