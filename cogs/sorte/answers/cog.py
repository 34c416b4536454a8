"""The buttons by which a GM answers, corrects and voids a reading."""

from campaign.core import words
from campaign.core.errors import Outdated
from campaign.sorte.answers import (
    answering,
    arcana_answers,
    asking,
    corrections,
    describing,
    detail_questions,
    forgetting,
    strand_questions,
    voiding,
)
from campaign.sorte.answers.answering import QuickAnswer
from campaign.sorte.facts import Fact
from cogs.dispatch.cog import Cog, control
from cogs.dispatch.messages import Form, Reply
from cogs.dispatch.prompts import changed
from cogs.dispatch.request import Request
from cogs.sorte import wording
from cogs.sorte.answers import arcana_replies, correction_replies, detail_replies, forms, replies
from cogs.sorte.answers.buttons import Act


class Answers(Cog):
    @control("pending")
    async def pending_page(self, request: Request, page: int) -> Reply:
        return replies.pending(await request.read_or_write(asking.pending, page)).in_place()

    @control("questions")
    async def questions(self, request: Request, reading_id: int) -> Reply:
        return replies.questions(await request.read_or_write(asking.about_reading, reading_id))

    @control("question_menu")
    async def one_question(self, request: Request, _menu: int, values: list[int]) -> Reply:
        return replies.questions((await request.read(strand_questions.about, values[0]),))

    @control("rule")
    async def quick_answer(self, request: Request, reading_id: int, given: QuickAnswer) -> Reply:
        return replies.answered(await request.write(answering.answer, reading_id, given)).in_place()

    @control("answer_form")
    async def answer_form(self, request: Request, reading_id: int) -> Form:
        return forms.describing(await request.read(strand_questions.about, reading_id), "answer")

    @control("answer")
    async def answer(self, request: Request, reading_id: int, fields: dict[str, str]) -> Reply:
        given = forms.described(fields)
        return replies.answered(await request.write(answering.answer, reading_id, given)).in_place()

    @control("choice")
    async def choice(
        self, request: Request, reading_id: int, act: Act, fact: Fact, value: str
    ) -> Reply:
        """A question of one choice has buttons that do what its form would."""
        submit = self.answer if act is Act.ANSWER else self.correct
        return await submit(request, reading_id, {fact: value})

    @control("details_form")
    async def details_form(self, request: Request, person_id: int, number: int) -> Form:
        return detail_replies.form(await request.read(detail_questions.about, person_id), number)

    @control("details")
    async def details(
        self, request: Request, person_id: int, number: int, fields: dict[str, str]
    ) -> Reply:
        """`number` is for Try again, which opens the same form."""
        result = await request.write(describing.answer, person_id, detail_replies.given(fields))
        return replies.described(result).in_place()

    @control("details_recorded")
    async def details_as_recorded(self, request: Request, person_id: int, seen: str) -> Reply:
        try:
            result = await request.write(describing.answer_as_recorded, person_id, seen)
        except Outdated as outdated:
            return changed(replies.questions(outdated.view))
        return replies.described(result).in_place()

    @control("arcana_rule")
    async def quick_arcana(
        self, request: Request, reading_id: int, act: Act, given: QuickAnswer
    ) -> Reply:
        typed = None if given is QuickAnswer.AS_RECORDED else words.NO_ARCANA
        return await _tell_arcana(request, reading_id, act, typed)

    @control("arcana_form")
    async def arcana_form(self, request: Request, reading_id: int, act: Act) -> Form:
        if act is Act.ANSWER:
            start = (await request.read(arcana_answers.ask, reading_id)).truth
        else:
            start = (await request.read(arcana_answers.reopen, reading_id)).told
        return arcana_replies.form(reading_id, act, start)

    @control("arcana")
    async def arcana(
        self, request: Request, reading_id: int, act: Act, fields: dict[str, str]
    ) -> Reply:
        return await _tell_arcana(request, reading_id, act, fields["arcana"])

    @control("reopen")
    async def reopen(self, request: Request, reading_id: int) -> Reply:
        correction = await request.read(corrections.reopen, reading_id)
        return correction_replies.reopened(correction).in_place()

    @control("reopen_menu")
    async def reopen_one(self, request: Request, _menu: int, values: list[int]) -> Reply:
        return correction_replies.reopened(await request.read(corrections.reopen, values[0]))

    @control("correct_rule")
    async def quick_correction(
        self, request: Request, reading_id: int, given: QuickAnswer
    ) -> Reply:
        result = await request.write(corrections.correct, reading_id, given)
        return correction_replies.corrected(result).in_place()

    @control("correct_form")
    async def correct_form(self, request: Request, reading_id: int) -> Form:
        reopened = await request.read(corrections.reopen_strand, reading_id)
        return forms.describing(reopened.question, "correct")

    @control("correct")
    async def correct(self, request: Request, reading_id: int, fields: dict[str, str]) -> Reply:
        result = await request.write(corrections.correct, reading_id, forms.described(fields))
        return correction_replies.corrected(result).in_place()

    @control("void")
    async def void(self, request: Request, reading_id: int) -> Reply:
        return correction_replies.voided(await request.write(voiding.void, reading_id)).in_place()

    @control("forget_answer")
    async def forget_answer(self, request: Request, reading_id: int) -> Reply:
        truth = await request.write(forgetting.forget_answer, reading_id)
        return Reply(f"Forgotten. {wording.described(truth)}").in_place()


async def _tell_arcana(request: Request, reading_id: int, act: Act, typed: str | None) -> Reply:
    if act is Act.ANSWER:
        answer = await request.write(arcana_answers.answer, reading_id, typed)
        return arcana_replies.answered(answer).in_place()
    correction = await request.write(arcana_answers.correct, reading_id, typed)
    return correction_replies.corrected_arcana(correction).in_place()
