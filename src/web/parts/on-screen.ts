/** Checks whether the person can see an element, so that a key never acts on something out of sight. */

/** How much of an element has to show for the person to know which it is. */
const MIN_VISIBLE_PX = 40;

/** How much of the box's height is in the window. What is under a phone's tab bar does not count. */
function visibleHeightOf({ top, bottom }: DOMRect): number {
  const tabs = document.querySelector(".tabs");
  const visibleBottom =
    tabs && getComputedStyle(tabs).position === "fixed" ? tabs.getBoundingClientRect().top : innerHeight;
  return Math.min(bottom, visibleBottom) - Math.max(top, 0);
}

/** Whether enough of the element is in the window to recognise it. */
export function isOnScreen(element: Element | null | undefined): boolean {
  const box = element?.getBoundingClientRect();
  return box !== undefined && box.height > 0 && visibleHeightOf(box) >= Math.min(MIN_VISIBLE_PX, box.height) - 1;
}

export function isWhollyOnScreen(element: Element): boolean {
  const box = element.getBoundingClientRect();
  return visibleHeightOf(box) >= box.height - 1;
}
