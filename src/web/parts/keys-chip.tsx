import { Key } from "./key.tsx";

/** The last chip of a rail, which lists the view's keys. */
export const KeysChip = ({ onPress }: { onPress(): void }) => (
  <button type="button" class="chip help" onClick={onPress}>
    <span>Keys</span>
    <Key name="?" />
  </button>
);
