// The first tap of a double tap changes the page, so the second would press whatever had come under the finger.

const DOUBLE_TAP = { milliseconds: 450, pixels: 30 };

/** Drops the second tap, unless it lands on the very same button: a keypad is tapped quickly on purpose. */
export function ignoreDoubleTaps() {
  /** @type {{ button: Element, time: number, x: number, y: number } | null} */
  let last = null;
  /** @param {MouseEvent} event */
  const check = (event) => {
    const { target, detail, timeStamp: time, clientX: x, clientY: y } = event;
    if (detail === 0 || !(target instanceof Element)) return;
    const button = target.closest("button");
    const isSecond =
      last && time - last.time < DOUBLE_TAP.milliseconds && Math.hypot(x - last.x, y - last.y) < DOUBLE_TAP.pixels;
    if (isSecond && button !== last?.button) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else {
      last = button && { button, time, x, y };
    }
  };
  addEventListener("click", check, { capture: true });
}
