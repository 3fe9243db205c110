/** The key for a button, shown where there is a keyboard. It is no part of the button's name. */
export const Key = ({ name }: { name: string }) => (
  // biome-ignore lint/a11y/noAriaHiddenOnFocusable: kbd takes no focus
  <kbd aria-hidden="true">{name}</kbd>
);
