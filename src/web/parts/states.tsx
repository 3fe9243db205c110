/** What a view shows while it is empty, loading or has failed, and the line of facts that views share. */

import type { ComponentChildren } from "preact";
import type { Remote } from "../remote.ts";
import { Icon, type IconName } from "./icon.tsx";

export const Empty = ({ icon, title, children }: { icon: IconName; title: string; children?: ComponentChildren }) => (
  <div class="empty">
    <Icon name={icon} />
    <h2>{title}</h2>
    {children && <p>{children}</p>}
  </div>
);

export const Loading = () => (
  <div class="loading" role="progressbar" aria-label="Loading">
    <i />
    <i />
    <i />
  </div>
);

export const Fault = ({ text, children }: { text: string; children?: ComponentChildren }) => (
  <div class="notice fault" role="alert">
    <Icon name="alert" />
    <p>{text}</p>
    {children}
  </div>
);

/** Draws a loaded value, or else its error or a placeholder. What could not be loaded is never drawn as empty. */
export const Loaded = <Value,>({
  remote,
  children,
}: {
  remote: Remote<Value>;
  children(value: Value): ComponentChildren;
}) => (
  <>
    {remote.fault && <Fault text={remote.fault} />}
    {remote.value === undefined ? !remote.fault && <Loading /> : children(remote.value)}
  </>
);

/** Words with a dot between them. */
export const Facts = ({ of }: { of: ComponentChildren[] }) => (
  <span class="facts">
    {of.filter(Boolean).map((fact, index) => (
      <span key={index}>{fact}</span>
    ))}
  </span>
);
