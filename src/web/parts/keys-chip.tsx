import { Key } from "./key.tsx";

/** The last button among a view's filters, which opens the list of its keys. */
export const KeysChip = ({ onPress }: { onPress(): void }) => (
  <button type="button" class="chip help" onClick={onPress}>
    <span>Keys</span>
    <Key name="?" />
  </button>
);
