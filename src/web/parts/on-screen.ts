/** Checks whether the person can see an element, so that a key never acts on something out of sight. */

/** How much of an element has to show for the person to know which it is. */
const MIN_VISIBLE_PX = 40;

/** Whether enough of the element is in the window to recognise it. What is under a phone's tab bar does not count. */
export function isOnScreen(element: Element | null | undefined): boolean {
  if (!element) return false;
  const { top, bottom, height } = element.getBoundingClientRect();
  const tabs = document.querySelector(".tabs");
  const visibleBottom =
    tabs && getComputedStyle(tabs).position === "fixed" ? tabs.getBoundingClientRect().top : innerHeight;
  return height > 0 && Math.min(bottom, visibleBottom) - Math.max(top, 0) >= Math.min(MIN_VISIBLE_PX, height);
}
