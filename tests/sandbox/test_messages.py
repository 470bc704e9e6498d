import io

import aiohttp
import pytest
from PIL import Image
from telegram import BotCommand, ChatMember, InlineKeyboardButton, InlineKeyboardMarkup, InputMediaPhoto
from telegram.error import BadRequest, ChatMigrated, Forbidden


def keys(data="d", count=1):
    return InlineKeyboardMarkup([[InlineKeyboardButton("Go", callback_data=data, style="success")] * count])


def picture(colour):
    out = io.BytesIO()
    Image.new("RGB", (8, 8), colour).save(out, "PNG")
    return out.getvalue()


async def test_html_becomes_text_and_utf16_entities(bot, group, anna):
    html = f' 🃏 <b>a&lt;<a href="tg://user?id={anna.id}">b</a></b> & <tg-time unix="5" format="r">c</tg-time>'
    sent = await bot.send_message(group.id, html, "HTML")
    assert sent.text == "🃏 a<b & c"
    spans = [(e.type, e.offset, e.length) for e in sent.entities]
    assert spans == [("bold", 3, 3), ("text_mention", 5, 1), ("date_time", 9, 1)]
    assert anna.sees(group)[0].mentions == [anna.id]


@pytest.mark.parametrize(
    ("call", "reason"),
    [
        ({"text": "я <x>"}, 'start tag "x" at byte offset 3'),
        ({"text": "<b><i>a</b></i>"}, "unmatched end tag"),
        ({"text": "<b>a"}, "can't find end tag"),
        ({"text": "<b> </b>"}, "text is empty"),
        ({"text": "a" * 4097}, "too long"),
        ({"reply_markup": keys("я" * 33)}, "button_data_invalid"),
        ({"reply_markup": keys(count=9)}, "markup is too long"),
        ({"api_kwargs": {"txet": 1}}, "unknown parameter"),
    ],
)
async def test_a_bad_message_is_refused(bot, group, call, reason):
    with pytest.raises(BadRequest, match=f"(?i){reason}"):
        await bot.send_message(group.id, **{"text": "a", "parse_mode": "HTML", **call})
    assert not group.messages


async def test_json_bodies_are_read_and_checked(sandbox, group):
    url = f"{sandbox.url}/bot{sandbox.token}/sendmessage"
    async with aiohttp.ClientSession() as http:
        good = await (await http.post(url, json={"chat_id": group.id, "text": "a"})).json()
        bad = await (await http.post(url, json={"text": "a"})).json()
    assert good["result"]["text"] == "a"
    assert bad == {"ok": False, "error_code": 400, "description": "Bad Request: chat_id is empty"}


async def test_only_someone_who_started_the_bot_can_be_written_to(bot, group, anna):
    anna.send(group, "/new")
    with pytest.raises(Forbidden, match="initiate"):
        await bot.send_message(anna.id, "a")
    anna.start()
    await bot.send_document(anna.id, b"record", filename="game.txt")
    assert (anna.sees()[-1].document.name, anna.sees()[-1].document.data) == ("game.txt", b"record")
    anna.block()
    with pytest.raises(Forbidden, match="blocked"):
        await bot.send_message(anna.id, "a")


async def test_text_can_become_a_photo_but_not_go_back(bot, group, clock):
    sent = await bot.send_message(group.id, "a")
    with pytest.raises(BadRequest, match="not modified"):
        await sent.edit_text("a")
    with pytest.raises(BadRequest, match="no caption"):
        await sent.edit_caption("b")
    edited = await sent.edit_media(InputMediaPhoto(picture("red"), "b"))
    await sent.edit_caption("c")
    await bot.send_photo(group.id, edited.photo[0].file_id)
    assert [(m.text, m.photo) for m in group.messages] == [("c", picture("red")), ("", picture("red"))]
    with pytest.raises(BadRequest, match="no text"):
        await sent.edit_text("d")
    group.photos_allowed = False
    with pytest.raises(BadRequest, match="send photos"):
        await bot.send_photo(group.id, picture("blue"))
    clock.now += 49 * 3600
    with pytest.raises(BadRequest, match="can't be deleted"):
        await sent.delete()


async def test_a_press_is_answered_once_and_in_time(bot, group, anna, clock):
    await bot.send_message(group.id, "a", reply_markup=keys())
    first, second = (anna.press(group.messages[0], "Go") for _ in range(2))
    query = (await bot.get_updates())[0].callback_query
    assert query.message.reply_markup == keys()
    await query.answer("Yes", show_alert=True)
    assert (await first.answered()).alert
    with pytest.raises(BadRequest, match="too old"):
        await query.answer()
    clock.now += 16
    with pytest.raises(BadRequest, match="too old"):
        await bot.answer_callback_query(second.id)


async def test_an_upgrade_moves_sends_but_not_edits(sandbox, bot, anna):
    group = sandbox.add_group("Old", [anna], kind="basic")
    sent = await bot.send_message(group.id, "a")
    group.upgrade()
    old, new = (update.message for update in await bot.get_updates())
    assert (old.migrate_to_chat_id, new.migrate_from_chat_id) == (group.id, sent.chat_id)
    with pytest.raises(ChatMigrated) as caught:
        await bot.send_message(sent.chat_id, "b")
    assert caught.value.new_chat_id == group.id
    await sent.edit_text("c")
    assert ([m.text for m in group.former.messages], group.messages) == (["c"], [])


async def test_a_closed_or_deleted_topic_takes_no_messages(sandbox, bot, anna):
    forum = sandbox.add_group("Forum", [anna], kind="forum")
    topic = forum.add_topic("Cards")
    assert (await bot.send_message(forum.id, "a", message_thread_id=topic)).is_topic_message
    for happen, reason in [(forum.close_topic, "Topic_closed"), (forum.delete_topic, "thread not found")]:
        happen(topic)
        with pytest.raises(BadRequest, match=reason):
            await bot.send_message(forum.id, "a", message_thread_id=topic)


async def test_a_channels_direct_messages_take_a_send_only_into_a_topic(sandbox, bot, anna):
    direct = sandbox.add_group("Channel", [anna], kind="direct")
    anna.send(direct, "/help")
    [update] = await bot.get_updates()
    assert update.message.chat.is_direct_messages
    topic = update.message.direct_messages_topic
    assert topic.user.id == anna.id
    for wrong in ({}, {"message_thread_id": topic.topic_id}, {"direct_messages_topic_id": 1}):
        with pytest.raises(BadRequest, match="topic must be specified"):
            await bot.send_message(direct.id, "a", **wrong)
    await bot.send_message(direct.id, "a", direct_messages_topic_id=topic.topic_id, reply_markup=keys())
    anna.press(direct.messages[-1], "Go")
    assert (await bot.get_updates())[-1].callback_query.message.direct_messages_topic == topic


@pytest.mark.parametrize("status", ["creator", "administrator", "member", "restricted", "left", "kicked"])
async def test_the_library_parses_a_member_of_every_status(sandbox, bot, group, status):
    boris = sandbox.add_user("Boris")
    group.statuses[boris.id] = status
    member = await bot.get_chat_member(group.id, boris.id)
    assert (member.status, member.user.id) == (status, boris.id)
    assert type(member) is not ChatMember


async def test_the_library_parses_what_its_typed_methods_get_back(sandbox, bot, group):
    assert (await bot.get_me()).username == sandbox.username
    assert (await bot.get_webhook_info()).pending_update_count == 0
    assert (await bot.send_message(group.id, "a", reply_markup=keys())).reply_markup == keys()
    photo = await bot.send_photo(group.id, picture("red"), "b")
    assert (photo.caption, photo.photo[-1].width) == ("b", 8)
    assert (await bot.send_document(group.id, b"c", filename="game.json")).document.file_name == "game.json"


async def test_the_bot_learns_of_each_change_to_its_rights(bot, group, anna):
    assert (await bot.get_chat_member(group.id, anna.id)).status == "creator"
    group.promote_bot()
    group.mute_bot()
    with pytest.raises(BadRequest, match="enough rights"):
        await bot.send_message(group.id, "a")
    group.remove_bot()
    with pytest.raises(Forbidden, match="kicked from the supergroup"):
        await bot.send_message(group.id, "a")
    group.add_bot()
    changes = [u.my_chat_member.new_chat_member.status for u in await bot.get_updates() if u.my_chat_member]
    assert changes == ["administrator", "restricted", "kicked", "member"]


async def test_commands_and_descriptions_are_checked_and_kept(sandbox, bot):
    await bot.set_my_commands([BotCommand("new", "Play")], language_code="ru")
    await bot.set_my_description("Cards")
    assert sandbox.commands["default", "ru"] == [{"command": "new", "description": "Play"}]
    assert sandbox.descriptions == {"": "Cards"}
    with pytest.raises(BadRequest):
        await bot.set_my_short_description("a" * 121)
