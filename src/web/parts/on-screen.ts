/** How much of an element has to show for the person to know which it is. */
const ENOUGH_PX = 40;

/** Whether enough of the element is in the window to recognise it. What is under a phone's tab bar does not count. */
export function isOnScreen(element: Element | null | undefined): boolean {
  if (!element) return false;
  const { top, bottom, height } = element.getBoundingClientRect();
  const tabs = document.querySelector(".tabs");
  const floor = tabs && getComputedStyle(tabs).position === "fixed" ? tabs.getBoundingClientRect().top : innerHeight;
  return height > 0 && Math.min(bottom, floor) - Math.max(top, 0) >= Math.min(ENOUGH_PX, height);
}
