import { closeDialog, openDialog } from "../parts/dialog.tsx";
import { Form } from "../parts/form.tsx";
import { tell } from "../parts/toast.tsx";
import { api } from "../session.ts";

/** `path` is where a DELETE revokes it. */
export function Revoke({ name, path }: { name: string; path: string }) {
  async function revoke(): Promise<void> {
    await api("DELETE", path);
    closeDialog();
    tell({ text: `Revoked ${name}` });
  }
  const ask = () =>
    openDialog(
      `Revoke ${name}?`,
      <Form submit="Revoke" onSubmit={revoke}>
        <p>It loses access at once, open connections included. This cannot be undone.</p>
      </Form>,
    );
  return (
    <button type="button" class="quiet danger" aria-label={`Revoke ${name}`} onClick={ask}>
      Revoke
    </button>
  );
}
