import "./shell.css";
import { useState } from "preact/hooks";
import { listTables } from "../api/dynamodb";
import { workbench } from "../api/hotpart";
import { ApiError } from "../api/http";
import { IDENTITY_CHANGE, identity } from "../api/identity";
import { CreateTable } from "../tables/CreateTable";
import { useRemote, useShortcut, useWindowEvent } from "../ui/hooks";
import { Loaded, Problem } from "../ui/parts";
import { useAddress } from "./address";
import { ServerContext } from "./context";
import { Page } from "./Page";
import { Palette } from "./Palette";
import { SandboxEnded } from "./Sandboxes";
import { Sidebar } from "./Sidebar";
import { SignIn } from "./SignIn";
import { Toasts } from "./Toasts";

const POLL_MILLIS = 2_000;

export function App() {
  useWindowEvent(IDENTITY_CHANGE);
  return <Workbench key={JSON.stringify(identity())} />;
}

function Workbench() {
  const address = useAddress();
  const [dialog, setDialog] = useState<"palette" | "table">();
  const about = useRemote("about", () => workbench("about"), POLL_MILLIS);
  const tables = useRemote("tables", listTables, about.data && !about.data.upstream ? POLL_MILLIS : 0);
  useShortcut("Mod+k", () => setDialog("palette"));
  if (about.error instanceof ApiError && about.error.status === 403) return <SignIn refusal={about.error} />;
  if (about.error instanceof ApiError && about.error.status === 404 && identity().sandbox) return <SandboxEnded />;
  const reload = () => Promise.all([about.reload(), tables.reload()]);
  const close = () => setDialog(undefined);
  const createTable = () => setDialog("table");
  return (
    <Loaded remote={about}>
      {(facts) => (
        <ServerContext.Provider value={{ ...facts, tables: tables.data ?? [], reload }}>
          <div class="shell">
            <Sidebar address={address} onSearch={() => setDialog("palette")} onCreateTable={createTable} />
            <main>
              {about.error && (
                <div class="banner">
                  <Problem error={about.error} />
                </div>
              )}
              <Page address={address} tables={tables} onCreateTable={createTable} />
            </main>
          </div>
          {dialog === "palette" && <Palette address={address} onCreateTable={createTable} onClose={close} />}
          {dialog === "table" && <CreateTable onClose={close} />}
          <Toasts />
        </ServerContext.Provider>
      )}
    </Loaded>
  );
}
