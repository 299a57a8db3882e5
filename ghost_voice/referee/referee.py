"""The conversation of a game.

The referee holds the game's record and at most one open question. Each intent goes one of three ways:

- It answers the open question.
- It would change the game. `Proposer` works out the plays, and they are made at once, or after a
  yes if they were spoken and are costly to get wrong.
- It asks for something to be said again or explained, which changes nothing.

Whenever the game or the question changes, the referee holds a new `Expectation`, and whatever was
heard under the old one is dropped.
"""

from collections.abc import Callable, Collection
from dataclasses import replace

from ghost_voice.referee.advice import Advice
from ghost_voice.referee.announcements import Announcement, Line, Reply, Spelled, Topic
from ghost_voice.referee.expectation import Expectation, Heard, Lesson, Stage
from ghost_voice.referee.intents import (
    ANSWERS,
    VOICE_CHANGES,
    Command,
    Doubt,
    Intent,
    Letter,
    Naming,
    Silence,
    Source,
    Spelling,
    Unclear,
)
from ghost_voice.referee.lines import Wording, newest_place
from ghost_voice.referee.proposals import Proposal, Proposer
from ghost_voice.referee.questions import Question
from ghost_voice.rules import MIN_LENGTH, End, Game, IllegalMove, Record, Step, Travel, WordList


class Referee:
    def __init__(
        self,
        record: Record,
        words: WordList,
        wording: Wording,
        computers: Collection[str] = (),
        review: Callable[[Game], Line] | None = None,
    ) -> None:
        self.record = record
        self.question: Question | None = None
        self._words, self._wording, self._computers, self._review = words, wording, computers, review
        self._paused = False
        self._advice = Advice()
        self._last_verdict: Announcement | None = None
        self._spoken: tuple[Game, Letter | None] | None = None  # after a spoken letter, with its runner-up
        self._named: tuple[Game, str] | None = None
        self._expecting: tuple[object, ...] = (self.record, self.question, self._paused, self._named)
        self.expectation = self._expect()

    @property
    def game(self) -> Game:
        return self.record.game

    def open(self, resumed: bool = False) -> Announcement:
        line = self._wording.opening(self.game, self._words.name, resumed)
        return Announcement(line, Topic.NOTE, self.game)

    def hear(self, heard: Heard) -> Reply:
        if heard.under is not self.expectation:
            return Reply()
        try:
            reply = self._while_paused(heard) if self._paused else self._respond(heard.intent, heard.source)
        except IllegalMove as refusal:
            reply = self._say(str(refusal))
        if reply.change and isinstance(heard.intent, Letter) and heard.source is Source.VOICE:
            self._spoken = self.game, heard.runner_up
        now = (self.record, self.question, self._paused, self._named)
        if any(new is not old for new, old in zip(now, self._expecting, strict=True)):
            self._expecting, self.expectation = now, self._expect()
        return reply

    def _while_paused(self, heard: Heard) -> Reply:
        if heard.intent is Command.RESUME:
            self._paused = False
            return self._say(*self._wording.position(self.game))
        if heard.source is not Source.KEYBOARD:
            return Reply()
        return self._quit(heard.source) if heard.intent is Command.QUIT else self._say("Paused. Say resume.")

    def _respond(self, intent: Intent, source: Source) -> Reply:
        if self.question and (reply := self._answer(self.question, intent, source)):
            return reply
        match intent:
            case Doubt(options):
                return self._ask_about(options)
            case Letter(letter) if self.game.challenged and not intent.mend:
                return self._spelling(letter, source)
            case Letter():
                return self._letter(intent, source)
            case Spelling(letters, True) if self.question:
                return self._spelling(self.question.defence + letters, source, whole=True)
            case Spelling(letters):
                return self._spelling(letters, source)
            case Naming(word) if self.game.challenged:
                self._named = self.game, word
                return self._say("Now spell it.")
            case Unclear():
                return self._say("Sorry?", topic=Topic.QUESTION)
            case Command.NO if self._just_heard:
                return self._offer_runner_up()
            case Command() if intent not in ANSWERS:
                return self._command(intent, source)
            case _ if source is Source.KEYBOARD:
                return self._say("That is no move or command here. Type a letter, or help.")
            case _:
                return Reply()

    def _answer(self, question: Question, intent: Intent, source: Source) -> Reply | None:
        """Settle the open question, or give None if the intent is about something else."""
        options = question.options
        if intent is Silence.LAPSE:
            self.question = None
            return Reply()
        if intent is Command.REPEAT or (intent is Command.YES and len(options) > 1):
            return self._say(*question.line, topic=Topic.QUESTION)
        if intent in (Command.NO, Command.NEITHER):
            self.question = None
            if question.proposal is None and options[0] is not Command.QUIT:
                return self._say("Say it again, when you are ready.")
            return self._say("Spell it again.") if question.defence else self._restate("Nothing changes. ")
        if question.proposal and intent is Command.YES:
            return self._accept(question.proposal, source)
        if intent is Command.YES and isinstance(options[0], Letter):
            return self._settle(options[0], source)
        if intent is Command.YES:
            self.question = None
            return self._respond(options[0], Source.KEYBOARD if question.sure else source)
        letter = question.letter_meant(intent)
        return self._settle(letter, source) if letter else None

    def _settle(self, letter: Letter, source: Source) -> Reply:
        lesson = Lesson(self.game.player or "", self.game.fragment, letter.letter)
        reply = self._letter(letter, source)
        return reply if letter.mend else replace(reply, lesson=lesson)

    @property
    def _just_heard(self) -> bool:
        """Whether the last thing to happen was the readback of a spoken letter."""
        return bool(self._spoken and self._spoken[0] is self.game and self.game.moves and not self.question)

    def _offer_runner_up(self) -> Reply:
        assert self._spoken
        if runner_up := self._spoken[1]:
            return self._ask_about((replace(runner_up, mend=True),))
        return self._say("Say no, and then the right letter.")

    def _ask(self, question: Question) -> Reply:
        self.question = question
        return self._say(*question.line, topic=Topic.QUESTION)

    def _ask_about(self, options: tuple[Letter, ...] | tuple[Command]) -> Reply:
        if isinstance(command := options[0], Command):
            return self._ask(Question((f"Did you say {command.replace('_', ' ')}?",), options))
        letters = [option for option in options if isinstance(option, Letter)]
        if self.question and self.question.letters:
            asked = self.question.letters[0]
            letters = [replace(each, end=each.end or asked.end, mend=asked.mend) for each in letters]
        line = (self._advice.misheard(self.game.player), self._wording.which_letter(letters))
        return self._ask(Question(line, tuple(letters)))

    def _letter(self, letter: Letter, source: Source) -> Reply:
        game = self.game
        if letter.mend:
            proposal = self._proposer.mend(letter.letter, letter.end)
            mended = self._proposer.last_letter()
            if source is Source.VOICE and mended and mended[0].before and not proposal.check:
                proposal = replace(
                    proposal, line=(self._advice.misheard(mended[0].before.player), *proposal.line)
                )
            before = mended[0].before if mended else None
            lesson = Lesson(before.player or "", before.fragment, letter.letter) if before else None
            return replace(self._propose(proposal, source), lesson=lesson)
        self._people_only(source)
        if letter.end is None and letter.letter + game.fragment != game.fragment + letter.letter:
            ends = tuple(replace(letter, end=end) for end in End)
            return self._ask(
                Question(("Which end? ", Spelled(letter.letter), " in front, or at the end?"), ends)
            )
        if not self.question:
            self._advice.heard_well(game.player)
        proposal = self._proposer.add(letter.letter, letter.end or End.BACK)
        if source is Source.COMPUTER:
            proposal = replace(proposal, line=(f"{game.player} plays. ", *proposal.line))
        return self._accept(proposal, source)

    def _spelling(self, letters: str, source: Source, whole: bool = False) -> Reply:
        game, fragment = self.game, self.game.fragment
        if game.challenged:
            self._people_only(source)
            # Someone who stopped to think goes on from where they were.
            if (
                self.question
                and source is Source.VOICE
                and not (whole or game.house.variant.fits(letters, fragment))
            ):
                letters = self.question.defence + letters
            proposal = self._proposer.defend(letters)
            if source is Source.VOICE:
                return self._ask(Question(proposal.check, proposal=proposal, defence=letters))
            if source is Source.COMPUTER:
                naming = (f"{game.player} says {letters.lower()}: ", Spelled(letters), ". ")
                proposal = replace(proposal, line=(*naming, *proposal.line))
            return self._accept(proposal, source)
        if game.over or letters == fragment:
            return self._restate()
        if game.house.variant.fits(letters, fragment):
            return self._restate("One new letter at a time. ")
        return self._say("That is not the fragment I have. It is ", *self._wording.position(game))

    def _command(self, command: Command, source: Source) -> Reply:
        game, proposer = self.game, self._proposer
        if command in (Command.CHALLENGE, Command.CONCEDE, Command.SURRENDER):
            self._people_only(source)
        proposals: dict[Command, Callable[[], Proposal]] = {
            Command.CHALLENGE: proposer.challenge,
            Command.CONCEDE: proposer.concede,
            Command.SURRENDER: proposer.surrender,
            Command.IS_A_WORD: lambda: proposer.overrule(allowed=True),
            Command.NOT_A_WORD: lambda: proposer.overrule(allowed=False),
            Command.UNDO: proposer.undo,
            Command.REDO: proposer.redo,
            Command.DISCARD: proposer.discard,
            Command.PLAY_AGAIN: proposer.play_again,
        }
        if command in proposals:
            return self._propose(proposals[command](), source)
        match command:
            case Command.WORD if len(game.fragment) >= MIN_LENGTH and not game.allows(
                game.fragment, self._words
            ):
                return self._restate("That is not in the word list. No penalty. ")
            case Command.WORD:
                return self._propose(proposer.call_word(), source)
            case Command.REPEAT if self._last_verdict and self._last_verdict.game is game:
                return self._say(*self._last_verdict.line)
            case Command.SCORE:
                return self._say(*self._wording.standings(game), " ", *self._wording.position(game))
            case Command.HELP:
                return self._say(self._wording.help(game))
            case Command.HOW_TO_PLAY:
                return self._say(*self._wording.how_to_play(game))
            case Command.REVIEW:
                return self._look_back()
            case Command.PAUSE:
                self._paused, self.question = True, None
                return self._say("Paused. Say resume to go on.")
            case Command.QUIT:
                return self._quit(source)
            case _ if command in VOICE_CHANGES:
                return replace(self._restate(f"{command.capitalize()}. "), request=command)
            case _:
                return self._restate()

    def _look_back(self) -> Reply:
        game = self.game
        # A computer opens the next round unprompted, which should not cost the table its review.
        if len(game.moves) == 1 and game.before and game.before.player in self._computers:
            game = game.before
        if game.moves:
            raise IllegalMove("No hints during a round. Ask me when it is over.")
        if not game.outcomes or self._review is None:
            raise IllegalMove("There is no finished round to look back on.")
        return self._say(*self._review(game), " ", *self._wording.position(self.game))

    def _quit(self, source: Source) -> Reply:
        if source is Source.VOICE and not self.game.over:
            return self._ask(Question(("Stop playing for now?",), (Command.QUIT,), sure=True))
        return replace(self._say("Goodbye."), request=Command.QUIT)

    def _people_only(self, source: Source) -> None:
        if source is not Source.COMPUTER and self.game.player in self._computers:
            raise IllegalMove(f"One moment. It is {self.game.player}'s turn.")

    def _propose(self, proposal: Proposal, source: Source) -> Reply:
        if proposal.check and source is Source.VOICE:
            return self._ask(Question(proposal.check, proposal=proposal))
        return self._accept(proposal, source)

    def _accept(self, proposal: Proposal, source: Source) -> Reply:
        change: Step | Travel = proposal.change
        if isinstance(change, Step) and source is Source.COMPUTER:
            change = replace(change, reply=True)
        self.record, self.question = self.record.after(change), None
        announcement = Announcement(proposal.line, proposal.topic, self.game)
        if proposal.topic is Topic.VERDICT:
            self._last_verdict = announcement
        return Reply(announcement, change)

    def _restate(self, lead: str = "") -> Reply:
        return self._say(lead, *self._wording.position(self.game))

    def _say(self, *line: str | Spelled, topic: Topic = Topic.NOTE) -> Reply:
        return Reply(Announcement(line, topic, self.game))

    @property
    def _proposer(self) -> Proposer:
        return Proposer(self.record, self._words, self._wording, self._computers)

    def _expect(self) -> Expectation:
        game, question = self.game, self.question
        stage = Stage.OVER if game.over else Stage.DEFENCE if game.challenged else Stage.MOVE
        mended = self._proposer.last_letter()
        correcting = mended and question and any(each.mend for each in question.letters)
        return Expectation(
            Stage.PAUSED if self._paused else stage,
            game.fragment,
            game.house.variant,
            game.player or "",
            game.house.players,
            self._words,
            question.answers if question else (),
            lapses=bool(question and not question.defence),
            mendable=mended[0].before.fragment if mended and mended[0].before else None,
            after_loss=bool(game.outcomes) and not game.moves,
            table_calls=game.house.table_calls,
            runner_up=self._just_heard,
            rejected=mended[0].fragment[newest_place(mended[0])] if mended and correcting else "",
            named=self._named[1] if self._named and self._named[0] is game else "",
            spelled=question.defence if question else "",
        )
