"""The other tests trust the stand-in to refuse what Discord refuses."""

import pytest
from discord import InteractionResponseType as Response

from benchmarks.wire import exchange as exchanges
from benchmarks.wire.exchange import Code, Exchange, Rejected
from benchmarks.wire.messages import Message, Upload

PUBLIC = Upload({"content": "for all"})
PRIVATE = Upload({"content": "for one", "flags": 64})


@pytest.fixture
def exchange():
    return Exchange({"channel_id": "1", "data": {}})


def seen(exchange):
    return [(message.text, message.private) for message in exchange.messages]


async def test_a_response_past_the_deadline_is_refused(exchange, monkeypatch):
    monkeypatch.setattr(exchanges, "DEADLINE", -1)
    with pytest.raises(Rejected):
        exchange.respond(Response.channel_message, PUBLIC)
    assert exchange.rejections == [10062]
    with pytest.raises(TimeoutError, match="too late"):
        await exchange.shows()


def test_a_second_acknowledgement_is_refused(exchange):
    exchange.respond(Response.channel_message, PRIVATE)
    with pytest.raises(Rejected):
        exchange.respond(Response.channel_message, PUBLIC)
    assert exchange.rejections == [40060]
    assert seen(exchange) == [("for one", True)]


def test_a_form_with_no_fields_and_an_update_of_a_deleted_message_are_refused():
    deleted = Message(1, private=False, deleted=True)
    press = Exchange({"channel_id": "1", "data": {}}, deleted)
    with pytest.raises(Rejected):
        press.respond(Response.modal, Upload({"components": []}))
    with pytest.raises(Rejected):
        press.respond(Response.message_update, PUBLIC)
    assert press.rejections == [50035, 10008]


def test_nothing_can_follow_up_before_the_first_response(exchange):
    with pytest.raises(Rejected):
        exchange.follow_up(PUBLIC)
    assert exchange.rejections == [Code.UNKNOWN_WEBHOOK]


@pytest.mark.parametrize("fill", [Exchange.edit_original, Exchange.follow_up])
@pytest.mark.parametrize(("deferral", "answer"), [(PUBLIC, PRIVATE), (PRIVATE, PUBLIC)])
def test_deferring_fixes_who_sees_the_answer(exchange, fill, deferral, answer):
    exchange.respond(Response.deferred_channel_message, deferral)
    assert seen(exchange) == []
    fill(exchange, answer)
    assert seen(exchange) == [(answer.body["content"], deferral.private)]


def test_once_the_original_is_filled_a_follow_up_chooses_its_own_audience(exchange):
    exchange.respond(Response.deferred_channel_message, PRIVATE)
    exchange.edit_original(PRIVATE)
    exchange.follow_up(PUBLIC)
    assert seen(exchange) == [("for one", True), ("for all", False)]
