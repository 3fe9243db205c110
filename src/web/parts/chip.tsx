interface Props {
  label: string;
  title?: string;
  count?: number;
  isUrgent?: boolean;
  isOn: boolean;
  onPress(): void;
}

/** A filter button that is on or off, with an optional count. */
export const Chip = ({ label, title, count, isUrgent, isOn, onPress }: Props) => (
  <button type="button" class="chip" title={title} aria-pressed={isOn} onClick={onPress}>
    <span>{label}</span>
    {count ? <span class={isUrgent ? "count urgent" : "count"}>{count}</span> : undefined}
  </button>
);
