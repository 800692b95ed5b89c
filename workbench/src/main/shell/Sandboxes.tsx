import type { About } from "../api/hotpart";
import { become, identity } from "../api/identity";
import { Button, Select } from "../ui/controls";
import { Empty } from "../ui/parts";
import { go, link } from "./address";

function enter(sandbox: string): void {
  go(link([]));
  become({ ...identity(), sandbox: sandbox || undefined });
}

/** Chooses between the server's own tables and those of a test that is running. */
export function SandboxPicker({ open }: { open: About["sandboxes"] }) {
  return (
    <Select
      label="Sandbox"
      value={identity().sandbox ?? ""}
      options={[["", "The server's own"], ...open.map(({ id, name }) => [id, name ?? `Sandbox ${id}`] as const)]}
      onChange={enter}
    />
  );
}

export function SandboxEnded() {
  return (
    <Empty icon="info" title="This sandbox has ended">
      <p>Its tables went with it. Its findings are now among the server's.</p>
      <Button onClick={() => enter("")}>Back to the server</Button>
    </Empty>
  );
}
