import { isFailure } from "../backend.ts";
import { closeDialog, openDialog } from "../parts/dialog.tsx";
import { Form } from "../parts/form.tsx";
import { showToast } from "../parts/toast.tsx";
import { api } from "../session.ts";

/** The Revoke button and its confirmation dialog. */

interface Props {
  name: string;
  /** The API path at which a DELETE revokes it. */
  path: string;
  /** The names of the devices that are revoked along with it. */
  alsoRevokes?: string[];
}

/** The button that revokes a device, a token or an OAuth client, after a dialog that says what will end. */
export function Revoke({ name, path, alsoRevokes = [] }: Props) {
  async function revoke(): Promise<void> {
    await api("DELETE", path).catch((error) => {
      // It is gone already: an earlier try lost its reply, or another device was faster.
      if (!isFailure(error, "not-found")) throw error;
    });
    closeDialog();
    showToast({ text: `Revoked ${name}` });
  }
  const ask = () =>
    openDialog(
      `Revoke ${name}?`,
      <Form submit="Revoke" onSubmit={revoke}>
        <p>
          It loses access at once. Its open connections, unused pairing links and webhooks end too. This cannot be
          undone.
        </p>
        {alsoRevokes.length > 0 && (
          <p>The devices that were paired from it lose access too: {alsoRevokes.join(", ")}.</p>
        )}
      </Form>,
    );
  return (
    <button type="button" class="quiet danger" aria-label={`Revoke ${name}`} onClick={ask}>
      Revoke
    </button>
  );
}
