"""The planner, the outcomes and the budget together, with no I/O."""

from itertools import count, pairwise

import pytest

from bot.chat.api_errors import ApiError, Failure
from bot.chat.outbound import outcomes, planner
from bot.chat.outbound.budget import Budget, Waits
from bot.chat.outbound.outcomes import ReaderImpact
from bot.chat.outbound.planner import PATIENCE, Delete, Edit, Post, Step
from bot.chat.outbound.state import MOST_COPIES, NEVER, Delivery, Posted, Screen, WaitingReply
from bot.chat.picture.spec import PictureSpec
from bot.chat.replies import Reply
from bot.chat.screens.content import Content, MessageSpec, Repost, Urgency
from bot.model.outcomes import Report
from engine.cards import Card

PICTURE = PictureSpec((), (), Card.parse("Ah"), 0, 0, (), "", "")


def spec(text, urgency=Urgency.NOW, picture=None, **fields):
    return MessageSpec(Content(text, picture=picture), urgency, **fields)


class Chat:
    """One screen in a group, on a clock that skips to the next call."""

    def __init__(self, **posted):
        self.screen, self.budget, self.now = Screen("table"), Budget(20, -NEVER), 0.0
        self.reader = None
        self._ids = count(1)
        self.want(**posted)
        self.drain()
        self.now = 1000.0

    def want(self, **wanted):
        self.screen.want(wanted, self.now)

    def plan(self):
        steps = list(planner.screen_steps(self.screen))
        return planner.next_step(steps, self.now, self.budget.waits(self.now)) if steps else None

    def call(self, failure=None):
        """Make the next call, if there is one, and return it."""
        while isinstance(step := self.plan(), float):
            self.now += step + 1e-9
        if step is None:
            return None
        self.budget.spend(self.now)
        if failure:
            self.reader = outcomes.failed(*step.target, step.call, ApiError(failure, ""), self.now, self.now)
        else:
            posted = Posted(next(self._ids), photo=bool(step.call.picture)) if isinstance(step.call, Post) else None
            outcomes.succeeded(*step.target, step.call, posted, self.now)
        return step.call

    def drain(self, failure=None):
        calls = []
        while call := self.call(failure):
            calls.append(call)
            assert len(calls) < 500
        return calls


def kinds(calls):
    return [type(call) for call in calls]


def test_edits_merge_into_the_latest():
    chat = Chat(board=spec("0"))
    for text in "123":
        chat.want(board=spec(text))
    assert chat.drain() == [Edit(Posted(1), Content("3"))]


def test_a_change_that_is_undone_in_time_costs_no_call():
    chat = Chat(board=spec("0"))
    chat.want(board=spec("1"))
    chat.want(board=spec("0"))
    assert chat.drain() == []


def test_a_replacement_goes_up_before_the_old_message_comes_down():
    chat = Chat(old=spec("old"))
    chat.want(new=spec("new"))
    chat.call(Failure.TROUBLE)
    assert chat.drain() == [Post(0, Content("new")), Delete(Posted(1))]


@pytest.mark.parametrize(
    ("needs_reader", "last_written", "calls"), [(True, 0, [Edit]), (True, 2, [Post, Delete]), (False, 2, [Edit])]
)
def test_a_hand_with_a_message_below_it_is_posted_afresh_once_it_needs_its_reader(needs_reader, last_written, calls):
    chat = Chat(hand=spec("waiting"))
    chat.want(hand=spec("changed", needs_reader=needs_reader, last_written=last_written))
    assert kinds(chat.drain()) == calls


def test_a_message_that_is_only_to_be_edited_is_never_posted():
    chat = Chat()
    chat.want(board=spec("cancelled", edit_only=True))
    assert chat.drain() == []


def test_the_most_urgent_goes_first():
    chat = Chat(a=spec(""), b=spec(""))
    chat.want(a=spec("soon", Urgency.SOON), b=spec("now"))
    assert [call.content.html for call in chat.drain()] == ["now", "soon"]


@pytest.mark.parametrize(("due_at", "wait"), [(0, 1), (3, 3), (40, 8)])
def test_a_step_leaves_the_reserve_until_it_is_due(due_at, wait):
    step = Step(Delete(Posted(1)), (Screen(""), ""), due_at, not_before=0)
    assert planner.next_step([step], 0, Waits(leaving_a_reserve=8, at_the_pace=1)) == wait


def test_a_stream_of_urgent_edits_starves_nothing():
    chat = Chat(busy=spec(""), quiet=spec(""))
    for number in range(8):
        chat.want(busy=spec(f"earlier {number}"), quiet=spec(""))
        chat.call()
    began = chat.now
    for number in count():
        chat.want(busy=spec(str(number)), quiet=spec(f"quiet {number}", Urgency.SOON))
        call = chat.call()
        assert chat.now - began < PATIENCE[Urgency.SOON] + 8
        if call.content.html.startswith("quiet"):
            break


def test_a_failing_message_holds_up_no_other():
    chat = Chat(a=spec(""), b=spec(""))
    chat.want(a=spec("a"), b=spec("b"))
    assert [chat.call(Failure.TROUBLE).content.html, chat.call().content.html] == ["a", "b"]


def test_a_turn_counts_as_delivered_only_once_it_is_shown():
    chat = Chat(hand=spec(""))
    chat.want(hand=spec("your move", starts_turn=4))
    chat.call(Failure.TROUBLE)
    assert (chat.screen.delivered_turn, chat.reader) == (None, ReaderImpact.KEPT_WAITING)
    chat.call()
    assert chat.screen.delivered_turn == 4


def test_a_call_that_keeps_failing_is_set_aside_then_given_up_and_logged_once(caplog):
    chat, times = Chat(hand=spec("")), []
    chat.want(hand=spec("new", essential=True))
    while chat.call(Failure.TROUBLE) and len(times) < 500:
        times.append(chat.now - 1000)
    for earlier, later in pairwise(times):
        assert later - earlier == pytest.approx(30) if earlier >= outcomes.SET_ASIDE_AFTER else later - earlier < 6
    assert times[-2] < outcomes.GIVEN_UP_AFTER <= times[-1]
    assert chat.reader is ReaderImpact.NOT_GETTING_IT
    assert [record.levelname for record in caplog.records].count("WARNING") == 1


def test_a_flood_wait_never_counts_against_a_message():
    chat = Chat()
    chat.want(board=spec("new"))
    while chat.now < 1000 + 2 * outcomes.GIVEN_UP_AFTER:
        assert chat.call(Failure.FLOOD)


def test_a_send_that_may_have_arrived_is_repeated_only_a_few_times_even_if_it_changes():
    chat = Chat()
    chat.want(board=spec("0"))
    assert kinds(chat.drain(Failure.UNCONFIRMED)) == [Post] * MOST_COPIES
    chat.want(board=spec("1"))
    assert chat.drain() == []


def test_an_edit_that_may_still_land_is_overwritten_again_later():
    chat = Chat(board=spec("0"))
    chat.want(board=spec("1"))
    chat.call(Failure.UNCONFIRMED)
    chat.want(board=spec("2"))
    assert chat.drain() == [Edit(Posted(1), Content("2"))] * 3
    assert chat.now >= 1060


def test_not_modified_counts_as_done():
    chat = Chat(board=spec("0"))
    chat.want(board=spec("1"))
    assert kinds(chat.drain(Failure.UNCHANGED)) == [Edit]


def test_a_closed_chat_is_tried_again_only_when_the_table_changes():
    chat = Chat()
    chat.want(hand=spec("0", essential=True))
    assert (kinds(chat.drain(Failure.CLOSED)), chat.reader) == ([Post], ReaderImpact.UNREACHABLE)
    chat.want(hand=spec("1"))
    assert kinds(chat.drain()) == [Post]


@pytest.mark.parametrize(("repost", "posts"), [(Repost.NEVER, 0), (Repost.ONCE, 1), (Repost.ALWAYS, 3)])
def test_a_deleted_message_is_posted_again_as_often_as_it_asks(repost, posts):
    chat, calls = Chat(board=spec("")), []
    for text in "123":
        chat.want(board=spec(text, repost=repost))
        chat.call(Failure.GONE)
        calls += chat.drain()
    assert kinds(calls).count(Post) == posts


def test_a_refused_picture_gives_way_to_text():
    chat = Chat()
    chat.want(board=spec("0", picture=PICTURE))
    assert chat.call(Failure.REJECTED).picture
    assert {call.picture for call in chat.drain()} == {None}
    assert chat.screen.messages.posted == {"board": Posted(1)}


def test_an_unchanged_picture_is_not_uploaded_again():
    chat = Chat(board=spec("0", picture=PICTURE))
    chat.want(board=spec("1", picture=PICTURE))
    assert [(type(call), call.picture) for call in chat.drain()] == [(Edit, None)]


def test_replies_go_in_order_but_pass_one_that_is_failing():
    first, second, third = replies = [WaitingReply(id_, Reply(str(id_))) for id_ in range(3)]
    assert [step.target for step in planner.reply_steps(replies, 0, 0)] == [first]
    assert not outcomes.reply_is_over(first, 1, Post(0, Content("0")), ApiError(Failure.TROUBLE, ""), 0, 0)
    steps = list(planner.reply_steps(replies, 0, 0))
    assert planner.next_step(steps, 0, Waits(0, 0)).target is second
    assert third not in [step.target for step in steps]


def test_a_backlog_of_replies_takes_turns_with_a_screen():
    chat, reply = Chat(board=spec("0")), WaitingReply(1, Reply("old"), Delivery(waiting_since=0))
    chat.want(board=spec("1"))

    def first(last_sent_at):
        steps = [*planner.reply_steps([reply], 1001, last_sent_at), *planner.screen_steps(chat.screen)]
        return planner.next_step(steps, 1001, Waits(0, 0)).call.content.html

    assert (first(last_sent_at=999), first(last_sent_at=1001)) == ("old", "1")


def test_a_failing_reply_is_dropped_after_a_minute():
    reply, error = WaitingReply(1, Reply("")), ApiError(Failure.TROUBLE, "")
    over = [outcomes.reply_is_over(reply, 1, Post(0, Content("")), error, now, now) for now in (0, 59, 60)]
    assert over == [False, False, True]


def test_a_report_is_worded_first_and_then_sent():
    reply = WaitingReply(1, Report("duraks"))
    assert next(planner.reply_steps([reply], 0, 0)).call == Report("duraks")
    reply.worded, reply.worded_at = Reply("one"), 0
    [step] = planner.reply_steps([reply], 0, 0)
    assert step.call.content.html == "one"
    assert outcomes.reply_is_over(reply, 1, step.call, None, 0, 0)


def test_in_a_group_that_spends_all_its_calls_a_result_takes_the_next_one():
    boards = [f"board{number}" for number in range(12)]
    chat = Chat(**dict.fromkeys(boards, spec("")))
    late = dict.fromkeys(boards, spec("board", Urgency.SOON))
    chat.want(**late)
    while chat.now < 1020:
        chat.call()
    began = chat.now
    chat.want(**late, result=spec("result", Urgency.FIRST))
    assert chat.call().content.html == "result"
    assert chat.now - began < 4


def test_a_replaced_hand_comes_down_before_anything_else_goes_up():
    chat = Chat(hand=spec("0"))
    chat.want(again=spec("1"))
    chat.call()
    chat.want(yet_again=spec("2"))
    assert chat.call() == Delete(Posted(1))


def test_a_new_board_goes_at_once_and_before_the_late_one_that_it_replaces():
    def board(text):
        return spec(text, Urgency.SOON, shows_games=True)

    chat = Chat(old=board("0"), new=spec("lobby"))
    chat.want(old=board("1"), new=spec("lobby"))
    chat.now += 8
    chat.want(old=spec("over"), new=board("2"))
    assert [call.content.html for call in chat.drain()] == ["2", "over"]
