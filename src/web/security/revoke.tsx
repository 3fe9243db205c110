import { isFailure } from "../backend.ts";
import { closeDialog, openDialog } from "../parts/dialog.tsx";
import { Form } from "../parts/form.tsx";
import { tell } from "../parts/toast.tsx";
import { api } from "../session.ts";

/** `path` is where a DELETE revokes it. */
export function Revoke({ name, path }: { name: string; path: string }) {
  async function revoke(): Promise<void> {
    await api("DELETE", path).catch((error) => {
      // It is gone already: an earlier try lost its reply, or another device was faster.
      if (!isFailure(error, "not-found")) throw error;
    });
    closeDialog();
    tell({ text: `Revoked ${name}` });
  }
  const ask = () =>
    openDialog(
      `Revoke ${name}?`,
      <Form submit="Revoke" onSubmit={revoke}>
        <p>
          It loses access at once. Its open connections, unused pairing links and webhooks end too. This cannot be
          undone.
        </p>
      </Form>,
    );
  return (
    <button type="button" class="quiet danger" aria-label={`Revoke ${name}`} onClick={ask}>
      Revoke
    </button>
  );
}
