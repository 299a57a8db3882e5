"""The page, in a real Chromium, at the sizes of a phone and a television."""

import re
from contextlib import ExitStack, closing

import pytest
from playwright.sync_api import expect
from speech import in_a_room, said
from support import play

from benchmarks import room
from benchmarks.served import PHONE, TELEVISION, ServedGame, chromium
from ghost_voice.referee.intents import Command, Doubt, Letter

pytestmark = pytest.mark.xdist_group("browser")
expect.set_options(timeout=20_000)
LONG_NAMES = ",".join(
    f"{name}-Featherstonehaugh" for name in ("Al", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal")
)


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def serve():
    with ExitStack() as stack:
        yield lambda *flags, **options: stack.enter_context(closing(ServedGame(*flags, **options)))


@pytest.fixture
def visit(browser):
    """Every page must get by with no script error, nothing against the policy, and nothing from elsewhere."""
    faults, pages = [], []

    def open_page(address, holder=None, size=PHONE, **options):
        options = {"reduced_motion": "reduce", **options}
        page = browser.new_page(viewport={"width": size[0], "height": size[1]}, **options)
        page.on("pageerror", faults.append)
        page.on("console", lambda message: "Content Security" in message.text and faults.append(message.text))
        page.on("request", lambda request: request.url.startswith(address) or faults.append(request.url))
        pages.append(page)
        page.goto(address)
        if holder:
            press(page, holder)
        return page

    yield open_page
    for page in pages:
        page.context.close()
    assert not faults


def button(page, name):
    return page.get_by_role("button", name=name, exact=isinstance(name, str))


def press(page, *names):
    for name in names:
        button(page, name).click()


def shows(page, letters):
    expect(page.locator("#tiles")).to_have_text(letters)


def fragment(game):
    return game.do(lambda: game.loop.conversation.view.fragment)


def test_a_whole_game_by_taps_on_two_phones(serve, visit):
    game = serve("--players", "Ann,Ben", "--handicap", "Ann=3,Ben=3", "--hints", "Ben=1")
    ann, ben = visit(game.for_phones, "Ann"), visit(game.for_phones, "Ben")
    television = visit(game.for_phones, size=TELEVISION)
    expect(button(ann, "C")).to_be_visible()
    expect(button(ben, "C")).to_have_count(0)
    for page, name in ((ann, "C"), (ben, "A"), (ann, "T"), (ann, "That's wrong")):
        press(page, name)
    press(ann.locator("#wrong"), "R")
    # A tap counts only on a page that has caught up, so each waits for its own.
    for page in (television, ben):
        shows(page, "CAR")
    press(ben, re.compile("Hint"))
    for page in (television, ben):
        expect(page.locator("#looked-up")).not_to_be_empty()
    press(ben, "D")
    for page in (television, ann, ben):
        shows(page, "CARD")
    expect(television.locator("#verdict")).to_contain_text("Ben")
    expect(television.locator("#looked-up")).to_contain_text("Card:")
    expect(television.locator(".seat", has_text="Ben").locator(".earned")).to_have_text(list("GHOS"))

    starter, other = (ann, ben) if game.loop.conversation.view.turn == "Ann" else (ben, ann)
    for page, name in ((ben, "Z"), (ann, "O")) if starter is ben else ((ann, "Z"),):
        press(page, name)
    press(ben, "Challenge")
    ann.get_by_role("textbox").fill("Zoom ")
    press(ann, "Send")
    for page in (starter, other, television):
        expect(page.locator("#prompt")).to_have_text("Ann wins!")
    expect(television.locator(".seat.out")).to_contain_text("Ben")

    press(ben, "Menu", "Rounds and words")
    expect(ben.locator("#past b")).to_have_text(["CARD", "ZOOM"])
    expect(ben.locator("#past small").first).not_to_be_empty()
    press(ann, "Play again")
    expect(television.locator(".seat.out")).to_have_count(0)


def test_a_shared_tablet_plays_either_end_for_anybody_and_a_surrender_is_confirmed(serve, visit):
    game = serve("--players", "Ann,Ben", "--variant", "superghost")
    tablet = visit(game.for_phones, "Anybody", (768, 1024))
    press(tablet, "A")
    shows(tablet, "A")
    press(tablet, re.compile("In front"), "C")
    shows(tablet, "CA")
    press(tablet, "B")
    shows(tablet, "CAB")
    press(tablet, "Surrender")
    expect(tablet.locator("#question")).to_have_text("Ben, do you surrender?")
    press(tablet, "Yes")
    expect(tablet.locator(".earned")).to_have_text(["G"])


def test_spoken_moves_appear_and_talk_is_shown_without_its_words(serve, visit, listen_with):
    game = serve("--players", "Ann,Ben", listener=listen_with())
    television = visit(game.for_phones, size=TELEVISION)
    expect(television.locator("#activity")).to_have_text("Listening")

    def aloud(text):
        for chunk in room.chunks(in_a_room(said(text))):
            game.inbox.put(chunk)

    aloud("Q as in queen")
    shows(television, "Q")
    expect(television.locator("#took")).to_have_text("Heard Q")
    expect(television.locator("#talk")).to_be_hidden()
    aloud("I think we should order some pizza for the neighbours later")
    expect(television.locator("#talk")).to_be_visible()
    assert "pizza" not in television.content() + television.request.get(f"{game.for_phones}state").text()
    game.hear(Command.PAUSE)
    expect(television.locator("#activity")).to_have_text("Paused")


def test_an_open_question_is_big_buttons_on_every_screen(serve, visit):
    game = serve("--players", "Ann,Ben")
    phone, television = visit(game.for_phones, "Ben"), visit(game.for_phones, "Just watch", TELEVISION)
    game.hear(Doubt((Letter("B"), Letter("D"))))
    for page in (phone, television):
        expect(page.locator("#answers button")).to_have_count(3)
        assert all(each.bounding_box()["height"] >= 60 for each in page.locator("#answers button").all())
    press(phone, re.compile("delta", re.IGNORECASE))
    shows(television, "D")
    game.hear(Doubt((Command.CHALLENGE,)))
    expect(television.locator("#question")).to_contain_text("challenge")
    press(phone, "Yes")
    expect(television.locator("#prompt")).to_contain_text("Ann must spell")


def test_a_double_tap_or_a_tap_racing_a_voice_makes_one_move_and_the_phone_is_told(serve, visit):
    game = serve("--players", "Ann,Ben")
    tablet = visit(game.for_phones, "Anybody")
    # The second tap comes the instant that the next player's letters are up.
    tablet.evaluate(
        """() => new MutationObserver((_, self) => {
            self.disconnect();
            document.querySelector('[data-offer="Z"]').click();
        }).observe(document.getElementById("tiles"), {childList: true})"""
    )
    press(tablet, "Z")
    expect(tablet.locator(".toast")).to_contain_text("moved on")
    assert fragment(game) == "Z"

    held = []
    tablet.route("**/tap", lambda route: held.append(route))
    with tablet.expect_request("**/tap"):
        press(tablet, "A")
    game.hear(Letter("O"))
    shows(tablet, "ZO")
    held[0].continue_()
    expect(tablet.locator(".toast")).to_contain_text("Last taken: O")

    tablet.unroute("**/tap")
    press(tablet, "That's wrong")
    game.hear(Letter("N"))
    shows(tablet, "ZON")
    tablet.locator("#wrong").get_by_role("button", name="E", exact=True).click()
    expect(tablet.locator(".toast")).to_contain_text("Last taken: N")
    assert fragment(game) == "ZON"


def test_a_slip_is_mended_before_slow_wifi_has_shown_it(serve, visit):
    game = serve("--players", "Ann,Ben")
    game.type("C;A")
    ann, held = visit(game.for_phones, "Ann"), []
    ann.route("**/tap", lambda route: route.continue_() if held else held.append(route))
    with ann.expect_request("**/tap"):
        press(ann, "T")
    press(ann, "That's wrong")
    held[0].continue_()
    shows(ann, "CAT")
    press(ann.locator("#wrong"), "R")
    shows(ann, "CAR")


def test_a_phone_catches_up_and_keeps_its_seat_and_says_when_the_laptop_has_gone(serve, visit):
    game = serve("--players", "Ann,Ben")
    ben = visit(game.for_phones, "Ben")
    ben.context.set_offline(True)
    expect(ben.locator("#away")).to_contain_text("Can't reach the laptop")
    game.type("c;a;b")
    ben.context.set_offline(False)
    shows(ben, "CAB")
    expect(ben.locator("#away")).to_be_hidden()

    def asleep(hidden):
        ben.evaluate(
            """hidden => {
                Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
                document.dispatchEvent(new Event("visibilitychange"));
            }""",
            hidden,
        )

    asleep(True)
    game.type("rename Ben to Benjamin;undo;undo;undo;redo;redo;redo")
    asleep(False)
    expect(ben.locator(".seat").last).to_contain_text("Benjamin")
    ben.reload()
    press(ben, "I")
    shows(ben, "CABI")
    expect(button(ben, "N")).to_have_count(0)

    port = game.server.addresses.port
    game.close()
    expect(ben.locator("#away")).to_contain_text("stopped the game")
    first = serve("--players", "Di,Ed", port=port)
    page = visit(first.for_phones, "Di")
    first.server._feed.close = lambda: None  # as when the laptop is killed, with no goodbye
    first.close()
    expect(page.locator("#away")).to_contain_text("Can't reach the laptop")
    serve("--players", "Flo,Gus", port=port)
    expect(page.locator("#away")).to_contain_text("from an earlier game")


def test_set_up_by_form_with_a_dropped_list_and_then_resuming(serve, visit):
    play("q;u", "--players", "Xavier,Yolanda")
    game = serve()
    laptop, phone = visit(game.for_laptop, size=(1280, 720)), visit(game.for_phones)
    press(laptop, "Set up with a form")
    expect(button(phone, "Set up with a form")).to_have_count(0)
    for seat, name in (("Seat 1", "Priya"), ("Seat 2", "priya")):
        laptop.get_by_label(seat, exact=True).fill(name)
    press(laptop, "Start the game")
    expect(laptop.locator("#unfit")).to_contain_text("riya")
    laptop.get_by_label("Seat 2", exact=True).fill("Sam")
    press(laptop, "Add a teammate to Seat 1")
    laptop.keyboard.type("Grandma")
    laptop.get_by_label("The computer").select_option("easy")
    laptop.get_by_label("Superghost").check()
    laptop.get_by_label("Children are playing").check()
    laptop.get_by_label("Paste a word list").fill("otter, badger")
    expect(laptop.locator(".kept li")).to_have_text(["BADGER", "OTTER"])
    sheet = "Word,Definition\nzorb,a <b>big</b> ball\notter,a river animal\nx-ray,a picture of bones\n"
    dropped = laptop.evaluate_handle(
        "text => { const all = new DataTransfer(); all.items.add(new File([text], 'a.csv')); return all; }",
        sheet,
    )
    laptop.dispatch_event("#drop", "drop", {"dataTransfer": dropped})
    expect(laptop.locator(".kept li")).to_have_text(["OTTER", "ZORB"])
    expect(laptop.get_by_role("list", name="Left out")).to_contain_text("Line 4: x-ray")
    press(laptop, "Start the game")
    expect(phone.locator(".seat .name")).to_have_text(["Priya and Grandma", "Sam", "Laptop"])
    expect(phone.locator("#title")).to_contain_text("Superghost")
    assert "common" in game.sharing.screen.showing.announcements[-1].text
    game.type("z;challenge;zorb")
    expect(phone.locator("#stage")).to_contain_text("a <b>big</b> ball")

    press(laptop, "Menu", "New or saved game")
    laptop.get_by_text("carry on a saved game").click()
    press(laptop, re.compile("Xavier, Yolanda"))
    shows(phone, "QU")


def test_names_stay_text_and_the_policy_holds(serve, visit, browser):
    names = ["<img src=x onerror=f()>", "</script><b>李明", "&amp; {{7*7}}"]
    game = serve("--players", ",".join(names))
    page = visit(game.for_phones, names[0])
    expect(page.locator(".seat .name")).to_have_text(names)
    expect(page.locator("#prompt")).to_have_text(f"{names[0]}'s turn")
    with closing(browser.new_page()) as probed:
        probed.goto(game.for_phones)
        with pytest.raises(Exception, match="TrustedHTML"):
            probed.evaluate("document.body.innerHTML = '<b>markup</b>'")


def test_a_keyboard_and_a_screen_reader_can_play(serve, visit):
    game = serve("--players", "Ann,Ben")
    page = visit(game.for_phones)

    def tab_to(name):
        expect(button(page, name)).to_be_enabled()
        for _ in range(12):
            if button(page, name).evaluate("each => each === document.activeElement"):
                return
            page.keyboard.press("Tab")
        pytest.fail(f"Tab never reaches {name}.")

    for name, keys, heard in (
        ("Anybody", ["Enter"], "say a letter"),
        ("A", ["ArrowRight", "ArrowRight", "Enter"], "C. Ben's turn."),
        ("A", ["o", "Enter"], "C, O. Ann"),
        ("Challenge", ["Enter"], "Ann challenges Ben"),
    ):
        tab_to(name)
        for key in keys:
            page.keyboard.press(key)
        expect(page.get_by_role("log").locator("p").last).to_contain_text(heard)
    expect(page.get_by_role("img", name="The fragment is C, O")).to_be_visible()
    expect(button(page, "Send")).to_be_enabled()
    page.keyboard.press("Tab")
    page.keyboard.type("coat\n")
    expect(page.get_by_role("log").locator("p")).to_have_count(5)
    read_out = page.get_by_role("list", name="Seats, in order").aria_snapshot()
    assert "Ann 1 lost" in read_out and "Ben 0 lost" in read_out


# Every piece of text that is cut off, overlaps the edge, or is too faint against what is behind it.
FAULTS = """(whole) => {
    const light = (colour) => colour.match(/[\\d.]+/g).slice(0, 3)
        .map((each) => (each /= 255) <= 0.04045 ? each / 12.92 : ((each + 0.055) / 1.055) ** 2.4)
        .reduce((sum, each, place) => sum + each * [0.2126, 0.7152, 0.0722][place], 0.05);
    const behind = (each) => {
        const colour = getComputedStyle(each).backgroundColor;
        return colour.startsWith("rgba") ? behind(each.parentElement) : colour;
    };
    const faults = whole && document.documentElement.scrollHeight > innerHeight ? ["it scrolls"] : [];
    for (const each of document.querySelectorAll("body *")) {
        const worded = [...each.childNodes].some((node) => node instanceof Text && node.data.trim());
        if (!worded || !each.checkVisibility()) continue;
        if (each.closest(".unseen, select, .mark:not(.earned)")) continue;
        const box = each.getBoundingClientRect(), style = getComputedStyle(each);
        const ratio = light(style.color) / light(behind(each));
        const fault = (what) => faults.push(`${what}: ${each.textContent}`);
        if (box.left < 0 || box.right > innerWidth || (whole && box.bottom > innerHeight)) fault("off");
        if (each.scrollWidth > each.clientWidth + 1 && each.clientWidth) fault("cut");
        if (Math.max(ratio, 1 / ratio) < 6) fault("faint");
    }
    return faults;
}"""


def test_nothing_is_cut_off_or_faint_at_any_size_in_light_or_dark(serve, visit):
    game = serve("--players", LONG_NAMES)
    phone, television = visit(game.for_phones, "Anybody"), visit(game.for_phones, "Just watch", TELEVISION)

    def check():
        for page in (phone, television):
            grounds = set()
            for scheme in ("light", "dark"):
                page.emulate_media(color_scheme=scheme)
                expect(page.locator("html")).to_have_attribute("data-theme", scheme)
                grounds.add(page.evaluate("getComputedStyle(document.body).backgroundColor"))
                assert page.evaluate(FAULTS, page is television) == []
            assert len(grounds) == 2 and page.evaluate("document.getAnimations().length") == 0

    game.type("c;a;r")
    shows(television, "CAR")
    assert television.locator(".tile").first.bounding_box()["height"] > TELEVISION[1] / 3
    game.type("d")
    shows(television, "CARD")
    check()
    game.type(";".join("ZQUNCHARACTERISTICAL"))
    game.hear(Doubt((Letter("M"), Letter("N"))))
    game.do(lambda: game.loop.screen.invite(game.for_phones))
    expect(television.locator("#invitation img")).to_have_js_property("complete", True)
    expect(television.locator("#invitation")).to_contain_text(game.for_phones)
    expect(phone.locator("#question")).not_to_be_empty()
    check()
