"""Telegram's signature. The worked value is from OpenSSL, with LINES the decoded fields but `hash`, sorted:

KEY=$(printf %s "$TOKEN" | openssl dgst -sha256 -hmac WebAppData -r | cut -c1-64)
printf %s "$LINES" | openssl dgst -sha256 -mac HMAC -macopt hexkey:$KEY
"""

import pytest

from bot.live.sign_in import LASTS, BadSignIn, SignIn, StaleSignIn, check

TOKEN, SIGNED_AT = "123456:a-token-for-worked-values", 1_790_000_000
HASH = "fa4b3b7288c4ed076c8f94787055e9577b1680a62e986b48219af2c5f50486c9"
USER = (
    "%7B%22id%22%3A5000000042%2C%22first_name%22%3A%22%D0%90%D0%BD%D1%8F%20%2B%20%26%20%3D%22%2C%22last_n"
    "ame%22%3A%22%22%2C%22language_code%22%3A%22uk%22%2C%22photo_url%22%3A%22https%3A%5C%2F%5C%2Fexample."
    "org%5C%2F1.svg%22%7D"
)
DATA = (
    f"user={USER}&chat_instance=-42&chat_type=supergroup&start_param=0123456789ab"
    f"&auth_date={SIGNED_AT}&signature=c2ln_-&hash={HASH}"
)


def test_the_worked_value_signs_in_until_it_is_stale():
    assert check(DATA, TOKEN, SIGNED_AT + LASTS) == SignIn(5_000_000_042, "uk", "0123456789ab", SIGNED_AT + LASTS)
    with pytest.raises(StaleSignIn):
        check(DATA, TOKEN, SIGNED_AT + LASTS + 1)


def test_another_bots_signature_is_refused():
    with pytest.raises(BadSignIn):
        check(DATA, "654321:a-token-for-worked-values", SIGNED_AT)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("5000000042", "5000000043"),
        (str(SIGNED_AT), str(SIGNED_AT + 1)),
        ("0123456789ab", "ba9876543210"),
        ("&signature=c2ln_-", ""),
        ("&hash", "&more=&hash"),
        ("user=", "user=%7B%22id%22%3A1%7D&user="),
        (f"&hash={HASH}", ""),
        (HASH, ""),
        (HASH, HASH[::-1]),
        (HASH, "й"),
        ("-42", "%ff"),
        ("-42", "\ud800"),
        (DATA, ""),
        (DATA, "&&="),
    ],
    ids=lambda text: ascii(text[:12]),
)
def test_altered_data_is_refused_without_being_quoted(old, new):
    with pytest.raises(BadSignIn) as refused:
        check(DATA.replace(old, new), TOKEN, SIGNED_AT)
    assert (refused.type, refused.value.args, refused.value.__cause__) == (BadSignIn, (), None)
