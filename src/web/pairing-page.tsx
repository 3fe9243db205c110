import { Copyable } from "./parts/copy.tsx";
import { Form } from "./parts/form.tsx";
import { Icon } from "./parts/icon.tsx";
import { Fault } from "./parts/states.tsx";
import { Toasts } from "./parts/toast.tsx";
import { signedOutReason, signIn } from "./session.ts";

function submit({ code = "" }: Record<string, string>): Promise<void> {
  signedOutReason.value = "";
  return signIn(code);
}

/** The page for a browser that is not signed in. It takes a pairing code or a token. */
export const PairingPage = () => (
  <main class="alone welcome">
    <span class="brand">
      <Icon name="flag" />
      agent-inbox
    </span>
    <h1>Pair this browser</h1>
    {signedOutReason.value && <Fault text={signedOutReason.value} />}
    <p>Run this where your agents work. Then open its link, scan its QR code, or type its code here.</p>
    <Copyable text="agent-inbox pair" />
    <Form submit="Connect" onSubmit={submit}>
      <label>
        Pairing code or token
        <input
          name="code"
          class="mono"
          required
          placeholder="XXXX-XXXX-XXXX-XXXX"
          autocomplete="off"
          autocapitalize="none"
          spellcheck={false}
        />
      </label>
    </Form>
    <p class="small">A token is kept only until this page closes.</p>
    <Toasts />
  </main>
);
