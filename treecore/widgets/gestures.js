// Turns pointers, fingers and keys into events for `send`. canvas.js is joined on after this file.
const SLOP = 4; // Pixels that a finger may wander and still be a tap.
const STRIDE = 10; // Steps for an arrow key with Shift.
const ARROWS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

// From a pointer to the middle of a handle's knob.
function reach(handle, { clientX, clientY }) {
  const { x, y, width, height } = handle.querySelector(".knob").getBoundingClientRect();
  return [x + width / 2 - clientX, y + height / 2 - clientY];
}

// Handles are wider than they look, so several can lie under one finger.
function nearestHandle(event) {
  if (!event.target.closest("[data-drag]")) return null;
  const under = [event.target, ...document.elementsFromPoint(event.clientX, event.clientY)];
  const distance = (handle) => Math.hypot(...reach(handle, event));
  return under.flatMap((element) => element.closest("[data-drag]") ?? []).sort((a, b) => distance(a) - distance(b))[0];
}

// Where a place on the screen is, in the pixels of the picture that holds `element`.
function place(element, clientX, clientY) {
  const svg = element.closest("svg");
  if (!svg) return {};
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(svg.getScreenCTM().inverse());
  return { x, y, panel: svg.parentNode.dataset.panel };
}

function listen(root, send) {
  const tip = root.querySelector(".tc-tip");
  const on = (type, handler) => root.addEventListener(type, handler, { passive: false });
  let held = null, dragged = false, pointedAt = null;

  // A dragged line keeps up with the pointer, however far behind the kernel is.
  function follow() {
    const line = held?.at && root.querySelector(`[data-drag="${CSS.escape(held.name)}"]`);
    if (!line?.dataset.axis) return;
    const [low, now, high] = line.dataset.pixels.split(" ").map(Number), axis = line.dataset.axis;
    const shift = Math.min(high, Math.max(low, held.at[axis])) - now;
    line.setAttribute("transform", axis === "x" ? `translate(${shift} 0)` : `translate(0 ${shift})`);
  }

  function light(node) {
    pointedAt = node;
    for (const element of root.querySelectorAll("[data-node]")) element.classList.toggle("tc-lit", element.dataset.node === node);
  }

  // What hovering over a tree's box shows, for a finger or the keyboard.
  function visit(box) {
    const words = box?.querySelector("title")?.textContent ?? "";
    if (tip.textContent !== words) tip.textContent = words;
    if (!words) return;
    light(box.dataset.node);
    const { left, bottom } = box.getBoundingClientRect(), frame = root.getBoundingClientRect();
    tip.style.left = `${Math.min(left - frame.left, frame.width - tip.offsetWidth)}px`;
    tip.style.top = `${Math.min(bottom + 4 - frame.top, frame.height - tip.offsetHeight)}px`;
  }

  function stepThrough(tree, step) {
    const boxes = [...tree.querySelectorAll("[data-node] > title")].map((title) => title.parentNode);
    const now = tip.textContent ? boxes.findIndex((box) => box.dataset.node === pointedAt) : Math.min(0, -step);
    visit(boxes.at((now + step) % boxes.length));
  }

  function release({ pointerId }) {
    if (pointerId !== held?.pointerId) return;
    const { at, name } = held;
    [held, dragged] = [null, Boolean(at)];
    if (at) send({ type: "drop", name }); // Its reply puts the line where Python has it.
  }

  on("touchstart", (event) => event.target.closest("[data-drag]") && event.preventDefault()); // Elsewhere, the page scrolls.
  on("pointerdown", (event) => {
    const handle = nearestHandle(event), { pointerId, clientX, clientY } = event;
    dragged = false;
    if (!handle || event.button || !event.isPrimary) return;
    held = { name: handle.dataset.drag, svg: handle.closest("svg"), pointerId, from: [clientX, clientY], reach: reach(handle, event) };
    held.svg.setPointerCapture(pointerId);
    event.preventDefault();
    handle.focus({ preventScroll: true });
    send({ type: "grab", name: held.name });
  });
  on("pointermove", ({ pointerId, pointerType, clientX, clientY }) => {
    if (pointerId !== held?.pointerId) return;
    if (!held.at && pointerType !== "mouse" && Math.hypot(clientX - held.from[0], clientY - held.from[1]) < SLOP) return;
    held.at = place(held.svg, clientX + held.reach[0], clientY + held.reach[1]); // So the knob does not jump.
    follow();
    send({ type: "drag", name: held.name, ...held.at });
  });
  on("pointerup", release);
  on("pointercancel", release);
  on("click", (event) => {
    const target = event.target.closest("[data-click]");
    const repeated = event.detail > 1 && target?.matches("rect"); // A double click on a plot makes one cut.
    if (target && !dragged && !repeated) send({ type: "click", name: target.dataset.click, ...place(target, event.clientX, event.clientY) });
    visit(matchMedia("(hover: none)").matches || event.pointerType === "touch" ? event.target.closest("[data-node]") : null);
    dragged = false;
  });
  on("input", ({ target }) => send({ type: "input", name: target.dataset.input, value: target.type === "checkbox" ? target.checked : target.value }));
  // The page can scroll under a resting mouse, which must not take the light from a box that the keyboard is visiting.
  for (const type of ["pointermove", "focusin"]) on(type, ({ target }) => light(target.closest("[data-node]")?.dataset.node));
  on("pointerleave", () => tip.textContent || light(null));
  on("focusin", ({ target }) => target.matches("code") && getSelection().selectAllChildren(target)); // Ready to copy.
  on("focusout", () => (visit(null), light(null)));
  on("keydown", (event) => {
    const { key, target, shiftKey } = event, { drag, click, panel } = target.dataset, command = event.ctrlKey || event.metaKey;
    if (key === "Tab" || key === "Escape" || (key === "Enter" && shiftKey) || (command && key !== "z")) return;
    event.stopPropagation(); // Or JupyterLab takes "x" to mean "cut this cell".
    if (command) send({ type: "key", name: "", key: "Undo" });
    else if (drag) send({ type: "key", name: drag, key, times: shiftKey && key in ARROWS ? STRIDE : 1 });
    else if (click && target.tagName !== "BUTTON" && ["Enter", " "].includes(key)) send({ type: "click", name: click });
    else if (panel && key in ARROWS) stepThrough(target, ARROWS[key]);
    else return;
    event.preventDefault();
  });

  return { holding: () => Boolean(held), repainted: () => (follow(), light(pointedAt), visit(null)) };
}
