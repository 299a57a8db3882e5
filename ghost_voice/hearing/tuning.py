"""Every threshold of the hearing, with its reason.

Times are in seconds. Costs and odds are natural logarithms, the unit of the recognizer's own scores:
a cost of 2.3 makes a thing ten times less likely.
"""

from enum import StrEnum

# Finding bursts of speech
NOISE_SECONDS = 3.0  # long enough to hold a pause, short enough to follow a tap being turned on
NOISE_PERCENTILE = 20  # the quiet end of that stretch is the room
START_DB = 10.0  # the voice bands over the room; steady noise wobbles by less
START_SECONDS = 0.06  # a click is shorter
GOING_DB = 6.0  # once someone is speaking, less will do
HISS_DB = 3.5  # and less again in the high bands, which are wider and so steadier
TAIL_DB = 16.0  # this far under its peak, a burst is only echoing round the room
HISS_SECONDS = 0.3  # how long the unvoiced end of S, X or H may outlast the vowel
GAP_SECONDS = 0.32  # the quiet that ends a burst: more than a stop inside a word, and most of the delay
ENDING_SECONDS = 0.1  # of that quiet; the rest is about long enough to adapt a recognizer
LONE_SECONDS = 1.0  # a letter or a NATO word is shorter
LEAD_SECONDS = 0.3  # kept from before the vowel, where C, F and Z are told apart
LONGEST_SECONDS = 2.6  # "no, I said B as in boy" fits; anything longer is talk, and is not decoded
SECONDS_PER_LETTER = 0.7  # added for each letter that may be spelled
LONGEST_DEFENCE = 20  # letters
LEVEL = 0.1  # the model is sensitive to level, and hears best near this RMS

# Decoding
BEAM = 12.0
LATTICE_BEAM = 7.0  # the stock 2 leaves one alternative; past 8 the lattice can take seconds
ALTERNATIVES = 150
BRIGHTNESS = 0.7  # about 10 dB more treble than bass; much more and letters are lost
SLOWING = 0.96
PRUNED_COST = 1.0  # under the worst of a view, for a reading that it lacks
DISAGREEMENT = 6.0  # the most that one view may count against the other
CERTAIN = 0.99  # a burst this surely one thing, or this surely talk, needs no second view
# How often a phrase stands in the grammar, where a decoy stands once. It only steers the search.
LETTER_WEIGHT, NATO_WEIGHT, EVERYDAY_WEIGHT = 150, 80, 150
ACCENT_WEIGHT, PHRASE_WEIGHT, FRAGMENT_WEIGHT = 30, 16, 12
VOICE_SECONDS = 3.0  # of a player's accepted moves, replayed to adapt the model; more gains nothing
FLUSH_SECONDS = 0.9  # of quiet after them, so that none is still in the network when the move comes

# Was it meant for the referee? A move must beat talk, and any one letter costs about 3.
TALK_COST = 9.0  # for a run of other words, however long: decoys only roughly match real talk
SAID_ALONE_COST = 8.0  # if it opens with "yeah", "wow" or a number
EVERYDAY_LETTER_COST = 7.0  # or with "oh", "you" or "why"
TALK_LETTER_COST = 3.0  # for each later letter or NATO word, of which talk has few
SILENCE_ODDS = 1.5  # a burst that silence matches nearly as well is a breath or a scrape
WORDLESS_COST = 0.5  # and if silence is this near the best, it is not even talk
ACCENT_COST = 1.5  # a letter heard as its stand-in from grammars/letters.toml
RING_SECONDS = 0.4  # by which a room lengthens a burst
DRAWN_OUT_COST = 1.0  # for each second that the words still leave unexplained
QUICKEST_SECONDS = 0.2  # for a letter; any quicker, and one long vowel was heard as two
RUSHED_COST = 10.0  # for each second too few
NEARBY_SECONDS = 2.0  # talk this recent may be going on
NEARBY_COST = 3.0  # for a move no louder than that talk
NEARBY_MOST_COST = 4.5  # for one that is quieter
NEARBY_DB = 5.0  # a move this much louder stands clear of it
FAINT_DB = 10.0  # this far under the player's moves, a burst starts to look like background
FAINT_COST = 0.5  # for each decibel more
FAINTEST_COST = 6.0  # at most, so that a player who moves away can still be heard
TALK = 0.5  # the chance at which a burst is remembered as talk

# How people put things, against a letter's bare name
WORD_COST = 1.0  # a NATO word
SYLLABLE_ODDS = 1.5  # a longer phrase is seldom matched by chance, and a room blurs more of it
MOST_SYLLABLES = 3  # that earn it
WHOLE_COST = 0.5  # the fragment and a letter
PART_COST = 2.0  # the fragment so far, by someone who has not finished
STALL_COST = 1.5  # more, if that was only a letter or a muddle, and nothing follows
RESTART_COST = 3.0  # for saying some of the fragment, and beginning again
MISQUOTE_COST = 2.5
WRONG_LETTER_COST = 3.5  # for each letter that differs from the record
BLUR_COST = 6.5  # for each letter of the fragment that was heard as some other word
STRAY_WORD_COST = 7.5  # for each breath or scrape among them that was heard as a word
STRAY_LETTER_COST = 8.0  # or as a letter
MEND_COST = 3.0  # "no, B"
INTERRUPTED_COST = 0.5  # for talk or a bang between the parts of a phrase
COMMAND_COST = 2.0  # challenge, repeat and the other everyday commands
RARE_COMMAND_COST = 6.0
ANSWER_COST = 1.0  # what an open question asked for
ASIDE_COST = 4.0  # each "um" or "I'll say"
CHOICE_COST = 1.0  # an answer at set-up
FIRST_NAME_COST = 3.5  # one of some hundreds, though a name was asked for
# A letter that continues no word is a bluff. It is legal, so this may tip a close call and no more.
BLUFF_WEIGHT = 0.08
RARE_WEIGHT = 0.6  # a letter that continues only a word or two

# Deciding
HOPELESS_COST = 4.0  # a reading this far behind talk, before its own cost, is dropped
PATHS = 40  # readings kept while a phrase goes on
MOST_BURSTS = 40  # past this it is a conversation, and waiting ends
UNFINISHED = 0.05  # the chance of more to come that makes it worth waiting
PATIENCE_SECONDS = 1.2  # that wait: people pause between letters
SURELY_UNFINISHED = 0.5  # past this, waiting delays no move
LONG_PATIENCE_SECONDS = 2.0  # so it can allow for a slow speller
SPELLING_SECONDS = 2.0  # the silence that ends a defence
LAPSE_SECONDS = 12.0  # an unanswered question is dropped, so that later talk cannot answer it
SAME_BREATH_SECONDS = 0.3  # speech this soon after a move cannot be the next player's answer to it
MEANT = 0.7  # the chance that it was a letter at all, to act
MAYBE_MEANT = 0.25  # and to ask
COMMAND_MEANT = 0.4  # the chance of a command, to answer it or ask about it
OPTION = 0.04  # the share that earns a second letter its place in a question
THIRD_OPTION = 0.06  # a longer question must earn more
MISQUOTED = 0.7  # the chance at which a wrong fragment is pointed out


class Caution(StrEnum):
    """The one setting that trades questions against errors."""

    LOW = "low"
    NORMAL = "normal"
    HIGH = "high"


SURE = {Caution.LOW: 0.55, Caution.NORMAL: 0.75, Caution.HIGH: 0.92}  # the best letter's share, to act

# Defences
SPELLED_LETTER_COST = 3.0  # one letter in 26, near enough
EXTRA_LETTER_COST = 2.0  # against hearing one long letter as two
MID_SPELLING_ODDS = 6.0  # a short burst in the middle of a spelling is most likely a letter
NAMED_WORD_COST = 1.0  # for counting a first "hotel" as an H
UNHEARD_COST = 9.0  # a letter that is not among the alternatives at all
CLEAR_COST = 3.0  # a letter that beats another by more than this is never changed to it
WORD_LETTER_ODDS = 0.6  # for each letter of a real word, as long non-words are rare
AWAITED_ODDS = 2.0  # for a spelling that holds the fragment, since one was asked for
FITTING_ODDS = 2.5  # and for each letter of that fragment
UNFITTING_COST = 4.0  # for one that does not
DONE_COST = 3.0  # "done" must match the sound nearly as well as anything else

# Echo
ECHO_PATH_SECONDS = 0.8  # the devices' delay, and the loud part of a room's ring
ECHO_PATH_DOUBT = 0.3  # about the power of a loud echo; less is slow to learn
ECHO_SMOOTHING = 0.2  # how quickly a player's voice slows the learning
ECHO_DRIFT = 0.0004  # how much the path may change in a chunk, as people move
SUBTRACTED_DB = 12.0  # with less removed, the path is unsteady, and what is left would spoil a letter
USUAL_DELAY_SECONDS = 0.2  # from the speaker's buffer to the microphone's, until it is measured
LONGEST_DELAY_SECONDS = 0.6  # a Bluetooth speaker
DELAY_MATCH = 0.3  # a weaker correlation is chance
READBACK_DB = -30.0  # the loud parts of a readback, which are the test of the canceller
ECHO_TRIAL_SECONDS = 2.0  # of those, so that one letter said over them does not sway the verdict
ECHO_PERCENTILE = 70
ECHO_OVER_NOISE_DB = 4.0  # an echo nearer the room's noise than this starts no burst
CANCELLED_DB = 30.0  # in a very quiet room, this much removed is enough
ECHO_RISE_DB = 6.0  # a fading echo wobbles by less
ECHO_TAIL_SECONDS = 0.8  # the longest that a home's room rings
ECHO_OVERLAP_SECONDS = 0.15  # a player who starts this near the end is not talking over it
OVER_READBACK_COST = 1.0  # what the canceller leaves can sound like a letter
