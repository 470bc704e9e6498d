"""The ChatMember objects of the Bot API."""

from typing import Literal

from bot.tools.sandbox.errors import Json

Status = Literal["creator", "administrator", "member", "restricted", "left", "kicked"]

_ADMIN_RIGHTS = (
    "manage_chat delete_messages manage_video_chats restrict_members promote_members change_info "
    "invite_users post_stories edit_stories delete_stories send_welcome_messages"
)
_MEMBER_RIGHTS = (
    "send_messages send_audios send_documents send_photos send_videos send_video_notes send_voice_notes "
    "send_polls send_other_messages add_web_page_previews react_to_messages edit_tag change_info "
    "invite_users pin_messages manage_topics"
)
_DETAILS: dict[Status, Json] = {
    "creator": {"is_anonymous": False},
    "administrator": {"is_anonymous": False, "can_be_edited": False}
    | {f"can_{right}": True for right in _ADMIN_RIGHTS.split()},
    "restricted": {"is_member": True, "until_date": 0} | {f"can_{right}": False for right in _MEMBER_RIGHTS.split()},
    "kicked": {"until_date": 0},
}


def chat_member(user: Json, status: Status, *, anonymous: bool = False) -> Json:
    hidden = {"is_anonymous": True} if anonymous else {}
    return {"user": user, "status": status, **_DETAILS.get(status, {}), **hidden}
