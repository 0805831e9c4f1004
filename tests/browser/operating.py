"""Use every kind of target in a widget by keyboard alone, by mouse, and then by touch alone."""

from contextlib import contextmanager

FINGER, SMALLEST = 44, 24  # Pixels: WCAG's best size for a target, and its least, for those in a crowd.
TARGETS = ":is([data-click], [data-drag], [data-input], [data-play], [tabindex])"
# One target of each kind. Those that make something come before the buttons that take it away.
NEXT_TARGET = """(widget, done) => {
    const kind = ({ dataset: { click, drag, input, play, node }, tagName }) => drag
        ? `handle ${node ? 'of a cut' : drag}`
        : `${tagName} ${(click ?? input ?? play).replace(/:.*|^(n|\\d).*/, '')}`;
    const order = ['svg [data-click]:not([data-click^="open:"])', '[data-drag]', 'svg [data-click]',
        '[data-input]', 'button:not([aria-disabled], [aria-pressed=true])', 'button:not([aria-disabled])'];
    const target = order.flatMap(selector => [...widget.querySelectorAll(selector)])
        .find(target => !done.includes(kind(target)));
    target?.scrollIntoView({block: 'center'});
    return window.target = target, target && kind(target);
}"""
DRAWN = """widget => widget.firstChild.innerHTML.replace(/ class="[^"]*"/g, '')"""
FOCUS = """widget => {
    const focused = document.activeElement, ring = focused.querySelector(':scope > circle[fill=transparent]');
    if (!widget.contains(focused)) return 'outside';
    const shown = ring ? getComputedStyle(ring).fill !== 'rgba(0, 0, 0, 0)'
        : getComputedStyle(focused).outlineStyle !== 'none';
    return shown ? 'visible' : `unmarked: ${focused.outerHTML.slice(0, 100)}`;
}"""
# The place nearest to an element's middle where a finger lands on it, and on nothing that is to be avoided.
SPOT = """(element, avoid) => {
    const box = (element.querySelector(':scope > .knob') ?? element).getBoundingClientRect();
    const shares = [0.5, 0.3, 0.7, 0.1, 0.9];
    const spots = shares.flatMap(a => shares.map(b => [box.x + a * box.width, box.y + b * box.height]));
    const tip = [[0, 0], [-10, 0], [10, 0], [0, -10], [0, 10]];  // Chromium snaps a touch to what is close.
    return spots.find(([x, y]) => element.contains(document.elementFromPoint(x, y))
        && !tip.some(([right, down]) => document.elementFromPoint(x + right, y + down)?.closest(avoid)));
}"""
TOO_SMALL = f"""widget => [...widget.querySelectorAll('{TARGETS}')].flatMap(target => {{
    if (target.matches('rect, code')) return [];  // A region is as large as its cuts make it.
    let {{ width, height }} = (target.closest('label') ?? target).getBoundingClientRect();
    const ring = target.querySelector(':scope > circle[fill=transparent]');
    if (ring) {{
        const {{ stroke, strokeWidth }} = getComputedStyle(ring);
        const rim = stroke === 'none' ? 0 : parseFloat(strokeWidth);
        width = height = (2 * ring.r.baseVal.value + rim) * ring.getScreenCTM().a;
    }}
    const least = !ring && target.closest('svg, table') ? {SMALLEST} : {FINGER};
    const size = Math.round(Math.min(width, height));
    return size < least ? [`${{size}} pixels: ${{target.outerHTML.slice(0, 150)}}`] : [];
}})"""
SCROLLED = "widget => widget.closest('.jp-WindowedPanel-outer').scrollTop"


class User:
    """`inspect` is called with the widget after each change."""

    def __init__(self, notebook, widget, inspect):
        self.notebook, self.page, self.widget, self.inspect = notebook, notebook.page, widget, inspect
        self.name = widget.locator("[data-widget]").get_attribute("data-widget")

    def targets(self):
        done = []
        while kind := self.widget.evaluate(NEXT_TARGET, done):
            done.append(kind)
            yield kind, self.page.evaluate_handle("window.target").as_element()

    def changes(self, act, *arguments):
        """Whether Python draws something else after `act`."""
        before = self.widget.evaluate(DRAWN)
        act(*arguments)
        self.notebook.answered()
        self.inspect(self.widget)
        return self.widget.evaluate(DRAWN) != before

    def tip(self):
        return self.widget.locator(".tc-tip").text_content()


class Typist(User):
    def use_everything(self):
        self.tab_through()
        for kind, target in self.targets():
            target.focus()
            keys = ["Space"] if target.get_attribute("type") == "checkbox" else ["Enter"]
            if kind.startswith(("handle", "SELECT")) or target.get_attribute("type") == "range":
                keys = ["ArrowRight", "ArrowLeft", "ArrowDown", "ArrowUp"]
            assert any(self.press(key) for key in keys), f"{self.name}: no key works the {kind}"
            if kind == "handle of a cut":
                self.delete_and_undo()
        self.visit_boxes()

    def press(self, key):
        changed = self.changes(self.page.keyboard.press, key)
        assert self.widget.evaluate(FOCUS) == "visible", f"{self.name}, after {key}"
        return changed

    def tab_through(self):
        """Tab leads from the cell into the widget, to each of its targets, and out."""
        self.widget.evaluate("widget => widget.closest('.jp-Cell').focus()")
        stops, seen = self.widget.locator(TARGETS).count(), []
        while seen[-2:] != ["visible", "outside"] and len(seen) < stops + 15:
            self.page.keyboard.press("Tab")
            seen.append(self.widget.evaluate(FOCUS))
        assert [state for state in seen if state != "outside"] == ["visible"] * stops, self.name
        assert seen[-1] == "outside", self.name

    def delete_and_undo(self):
        cuts = self.widget.locator("[data-drag]")
        before = cuts.count()
        assert self.press("Delete") and cuts.count() < before
        assert self.press("Control+z") and cuts.count() == before
        cuts.first.focus()
        assert self.press("Shift+ArrowLeft")

    def visit_boxes(self):
        for tree in self.widget.locator("[data-panel]:has([data-node] > title)").all():
            tree.press("ArrowRight")
            assert self.tip() == tree.locator("title").first.text_content(), self.name
            assert tree.locator(".tc-lit").count() == 1, self.name


class Mouse(User):
    def use_everything(self):
        for kind, target in self.targets():
            if kind.startswith("handle"):
                assert any(self.changes(self.drag, target, way) for way in (60, -60)), f"{self.name}: {kind}"

    def drag(self, handle, way):
        x, y = handle.evaluate(SPOT, ":not(*)")
        self.page.mouse.move(x, y)
        self.page.mouse.down()
        self.page.mouse.move(x + way, y - way, steps=3)
        self.page.mouse.up()


@contextmanager
def touch_screen(page):
    """Give an open page a touch screen in place of its mouse, and yield the way to touch it."""
    screen = page.context.new_cdp_session(page)

    def send(kind, *points):
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": list(points)})
        page.evaluate("new Promise(requestAnimationFrame)")

    def touch(element, right=0, down=0, scrolling=False):
        """Tap an element, or slide from it by so many pixels."""
        x, y = element.evaluate(SPOT, "[data-drag]" if scrolling else ":not(*)")
        send("touchStart", {"x": x, "y": y})
        for share in (0.5, 1) if right or down else ():
            send("touchMove", {"x": x + share * right, "y": y + share * down})
        send("touchCancel" if scrolling else "touchEnd")  # Lifting the finger would leave the page gliding.

    screen.send("Emulation.setTouchEmulationEnabled", {"enabled": True})
    page.wait_for_function("matchMedia('(pointer: coarse)').matches")
    yield touch
    screen.send("Emulation.setTouchEmulationEnabled", {"enabled": False})
    screen.detach()


class Finger(User):
    def __init__(self, touch, *arguments):
        super().__init__(*arguments)
        self.touch = touch

    def use_everything(self):
        for kind, target in self.targets():
            assert self.widget.evaluate(TOO_SMALL) == [], self.name
            assert self.use(kind, target), f"{self.name}: a finger cannot work the {kind}"
        self.tap_a_box()
        self.scroll()

    def use(self, kind, target):
        if kind.startswith("SELECT"):  # A tap opens the device's own list, which is no part of the page.
            return self.changes(lambda: target.select_option(index=int(target.input_value() == "0")))
        if kind.startswith("handle"):
            scrolled = self.widget.evaluate(SCROLLED)
            moved = any(self.changes(self.touch, target, way, way) for way in (50, -50))
            assert self.widget.evaluate(SCROLLED) == scrolled, f"{self.name}: dragging scrolls the page"
            return moved
        if target.get_attribute("type") == "range":
            return any(self.changes(self.touch, target, way, 0) for way in (-60, 60))
        return self.changes(self.touch, target)

    def tap_a_box(self):
        for box in self.widget.locator("[data-node]:has(> title)").all()[:1]:
            box.evaluate("box => box.scrollIntoView({block: 'center'})")
            assert not self.changes(self.touch, box)
            assert self.tip() == box.locator("title").text_content(), self.name

    def scroll(self):
        """A finger that starts beside the handles scrolls the page, and changes nothing."""
        panel = self.widget.locator("[data-panel]").first
        panel.evaluate("panel => panel.scrollIntoView({block: 'center'})")
        before = self.widget.evaluate(SCROLLED)
        assert not self.changes(lambda: self.touch(panel, down=80, scrolling=True)), self.name
        assert self.widget.evaluate(SCROLLED) < before, f"{self.name}: the page does not scroll"


def to_extremes(notebook, widget, inspect):
    """Push each slider to its far end, where pictures are at their most crowded."""
    user = User(notebook, widget, inspect)
    for slider in widget.locator("input[type=range]").all():
        assert user.changes(slider.press, "End") or user.changes(slider.press, "Home"), user.name


def operate(notebook, kinds, inspect):
    """One widget of each kind. A guess can be made only once, so the finger takes the last of its kind."""
    alike = [notebook.page.locator(f".tc-live:has([data-widget={kind}])") for kind in kinds]
    for widgets in alike:
        Typist(notebook, widgets.first, inspect).use_everything()
        Mouse(notebook, widgets.first, inspect).use_everything()
    with touch_screen(notebook.page) as touch:
        for widgets in alike:
            Finger(touch, notebook, widgets.last, inspect).use_everything()
