// Dragging a piece is the same as clicking it, and then clicking where it is let go.

const DRAG_PIXELS = 6;

function allowDragging(board, onPick) {
  const { element } = board, siteOf = (target) => target?.closest("[data-slot]");
  const canBeDragged = (site) => ["source", "chosen"].includes(site?.dataset.role);
  let drag = null, justDropped = false;
  const release = () => {
    drag?.piece?.style.removeProperty("translate");
    drag = null;
  };
  furnish(element, {
    pointerdown({ target, clientX, clientY, isPrimary }) {
      justDropped = false;
      if (isPrimary && canBeDragged(siteOf(target))) drag = { site: siteOf(target), clientX, clientY };
    },
    pointermove({ clientX, clientY, pointerId }) {
      if (!drag) return;
      const [dx, dy] = [clientX - drag.clientX, clientY - drag.clientY], slot = Number(drag.site.dataset.slot);
      if (!drag.piece && Math.hypot(dx, dy) > DRAG_PIXELS) {
        if (drag.site.dataset.role === "source") onPick(slot);
        if (!(drag.piece = board.topOf(slot))) return release();
        element.setPointerCapture(pointerId);
      }
      const scale = element.getScreenCTM().a;
      drag.piece?.style.setProperty("translate", `${dx / scale}px ${dy / scale}px`);
    },
    pointerup({ clientX, clientY }) {
      const site = siteOf(document.elementFromPoint(clientX, clientY));
      justDropped = Boolean(drag?.piece);
      release();
      if (justDropped && site?.dataset.role === "target") onPick(Number(site.dataset.slot));
    },
    pointercancel: release,
  });
  element.addEventListener("click", (event) => justDropped && event.stopPropagation(), true);
  // Or the finger would scroll the page.
  element.addEventListener("touchmove", (event) => drag && event.preventDefault(), { passive: false });
}
