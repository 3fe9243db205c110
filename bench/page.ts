// Times what a page shows.

/** A handle whose `at` resolves with the time of the frame after `title` is in the page. */
export const shownAt = (page, title) =>
  page.evaluateHandle(`({ at: new Promise((resolve) => new MutationObserver((_, observer) => {
    if (!document.body.textContent.includes(${JSON.stringify(title)})) return;
    observer.disconnect();
    requestAnimationFrame(() => resolve(Date.now()));
  }).observe(document.body, { childList: true, subtree: true })) })`);
