from bot.chat import offer_data
from bot.model.commands import AcceptOffer
from bot.model.options import CHOICES, Options

SECRET = offer_data.secret_from("1:token")


def test_every_option_survives_the_button():
    for key, words in CHOICES.items():
        for word in words:
            offer = AcceptOffer(5, "uk", Options().changed(key, word))
            assert offer_data.decode(offer_data.encode(offer, SECRET), SECRET) == offer, (key, word)


def test_the_longest_offer_fits_a_button():
    unusual = {key: next(word for word in words if word != Options().word(key)) for key, words in CHOICES.items()}
    offer = AcceptOffer(2**52 - 1, "en", Options().with_changes(unusual))
    assert len(data := offer_data.encode(offer, SECRET)) <= 64
    assert offer_data.decode(data, SECRET) == offer
    assert offer_data.decode(data, offer_data.secret_from("2:another")) is None


def test_an_offer_that_was_sent_keeps_its_meaning():
    options = Options().with_changes({"transfer": "on", "deck": "52"})
    assert offer_data.decode("@12a05f201.ru._NcM.sQ2qwk-2Eo", SECRET) == AcceptOffer(5_000_000_001, "ru", options)
