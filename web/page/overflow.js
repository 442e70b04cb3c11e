// A touch screen shows no scroll bar, so a list that goes on out of sight is marked for the styles to say so.

export function markOverflow() {
  for (const list of document.querySelectorAll(".scroller")) {
    list.classList.remove("has-more");
    list.classList.toggle("has-more", list.scrollTop + list.clientHeight < list.scrollHeight - 8);
  }
}

export function watchOverflow() {
  const observer = new ResizeObserver(() => requestAnimationFrame(markOverflow));
  for (const list of document.querySelectorAll(".scroller")) {
    observer.observe(list);
    list.addEventListener("scroll", markOverflow);
  }
}
