import pytest
from telegram import Bot, InlineKeyboardButton, InlineKeyboardMarkup, WebAppInfo
from telegram import InlineQueryResultArticle as Article
from telegram import InputTextMessageContent as Text
from telegram.error import BadRequest

from bot.tools.sandbox import Sandbox

JOIN = InlineKeyboardMarkup([[InlineKeyboardButton("Join", callback_data="j")]])
APP = InlineKeyboardMarkup([[InlineKeyboardButton("Open", web_app=WebAppInfo("https://example.org"))]])


@pytest.fixture
async def friends():
    async with Sandbox() as sandbox, Bot(sandbox.token, f"{sandbox.url}/bot") as bot:
        sandbox.botfather["supports_inline_queries"] = True
        anna, boris = sandbox.add_user("Anna"), sandbox.add_user("Boris")
        yield bot, anna, boris, sandbox.add_friends_chat(anna, boris)


async def test_the_bot_knows_an_inline_message_only_by_its_presses(friends):
    bot, anna, boris, chat = friends
    query = anna.type_inline(chat, "52")
    [typed] = await bot.get_updates()
    assert (typed.inline_query.query, typed.inline_query.chat_type) == ("52", "private")
    await typed.inline_query.answer([Article("1", "Durak", Text("Who is in?"), JOIN)])
    message = anna.send_inline(chat, query.answer.results[0])
    boris.press(message, "Join")
    [pressed] = await bot.get_updates(typed.update_id + 1)
    assert pressed.callback_query.message is None
    assert await pressed.callback_query.edit_message_text("Boris is") is True
    assert [each.text for each in boris.sees(chat)] == ["Boris is"]
    with pytest.raises(BadRequest, match=r"(?i)button_type_invalid"):
        await pressed.callback_query.edit_message_text("Look", reply_markup=APP)
    with pytest.raises(BadRequest, match="not found"):
        await bot.send_message(chat.id, "Hello")
    anna.delete(message)
    with pytest.raises(BadRequest, match=r"(?i)message_id_invalid"):
        await pressed.callback_query.edit_message_text("Gone")


@pytest.mark.parametrize("personal", [False, True])
async def test_an_answer_is_repeated_to_others_unless_it_is_personal(friends, personal):
    bot, anna, boris, chat = friends
    await bot.answer_inline_query(anna.type_inline(chat).id, [Article("1", "Durak", Text("?"))], is_personal=personal)
    assert anna.type_inline(chat).answer
    assert (boris.type_inline(chat).answer is None) == personal
