import { useRef } from "preact/hooks";
import { type LiveCall, workbench } from "../api/hotpart";
import { sourceName } from "../api/report";
import { totalUnits } from "../model/cost";
import { keyText } from "../model/value";
import { tableLink } from "../shell/address";
import { number, time } from "../ui/format";
import { useRemote } from "../ui/hooks";
import { Badge, Empty, List, Loaded } from "../ui/parts";
import { Split } from "../ui/Split";
import { NoTraffic } from "./NoTraffic";

const MOST_SHOWN = 200;

export function LiveCalls({ table, troubleOnly, paused }: { table: string; troubleOnly: boolean; paused: boolean }) {
  const filter = JSON.stringify([table, troubleOnly]);
  const seen = useRef({ filter, calls: [] as LiveCall[], oldest: 0, next: 0 });
  const remote = useRemote(
    filter,
    async () => {
      const before = seen.current.filter === filter ? seen.current : { calls: [], oldest: 0, next: 0 };
      if (paused && before.next > 0) return before;
      const { calls, oldest, next } = await workbench("calls", {
        from: before.next,
        table: table || undefined,
        troubleOnly,
      });
      // Ids that go back mean that the server has been restarted.
      seen.current = {
        filter,
        next,
        calls: [...calls, ...(next < before.next ? [] : before.calls)]
          .filter(({ id }) => id >= oldest)
          .slice(0, MOST_SHOWN),
        oldest,
      };
      return seen.current;
    },
    1_000,
  );
  return (
    <Loaded remote={remote}>
      {({ calls, oldest, next }) =>
        calls.length === 0 ? (
          next === oldest ? (
            <NoTraffic />
          ) : (
            <Empty icon="search" title="None of the latest calls match" />
          )
        ) : (
          <div class="scroll">
            <List headings={["Time", "Operation", "Table", "Key and expressions", ">Items", ">Units", "Outcome"]}>
              {calls.map((call) => (
                <CallRow key={call.id} call={call} />
              ))}
            </List>
          </div>
        )
      }
    </Loaded>
  );
}

function CallRow({ call }: { call: LiveCall }) {
  const [table] = call.tables;
  const key = call.key ? keyText(call.key) + (call.accesses > 1 ? ` and ${call.accesses - 1} more` : "") : "";
  const origin = [call.callSite && `at ${call.callSite}`, call.test && `in ${call.test}`].filter(Boolean).join(", ");
  const filtered = call.itemsRead !== undefined && call.itemsRead !== call.itemsReturned;
  return (
    <tr>
      <td class="muted number">{time(call.time)}</td>
      <td>
        <b class={call.scan ? "warning toned" : ""}>{call.operation}</b>
      </td>
      <td>
        {table && (
          <a href={tableLink(table, "items", { index: call.index })}>
            {call.tables.length > 1 ? call.tables.join(", ") : sourceName({ table, index: call.index })}
          </a>
        )}
      </td>
      <td class="fill mono" title={`${key}\n${call.shape ?? ""}`}>
        {key && <span class="call-key">{key}</span>}
        <span class="muted">{call.shape}</span>
        {origin && <div class="muted clip">{origin}</div>}
      </td>
      <td class="number">
        {filtered && <span class="muted">{number(call.itemsReturned ?? 0)} of </span>}
        {call.accesses > 0 && number(call.itemsRead ?? call.accesses)}
      </td>
      <td class="number">
        {call.charges.length > 1 && (
          <small class="muted">
            <Split charges={call.charges} /> ={" "}
          </small>
        )}
        {call.charges[0] && (
          <>
            {number(totalUnits(call.charges))} <small class="muted">{call.charges[0].direction[0]}</small>
          </>
        )}
      </td>
      <td>
        <Outcome call={call} />
      </td>
    </tr>
  );
}

function Outcome({ call: { error, unprocessed, throttles, injected, attempt, byTest } }: { call: LiveCall }) {
  const reasons = throttles.join(", ");
  return (
    <>
      {error ? (
        <Badge tone="error" title={reasons || error}>
          {reasons ? "Throttled" : error.replace(/Exception$/, "")}
        </Badge>
      ) : unprocessed > 0 ? (
        <Badge tone="warning" title={reasons}>
          {unprocessed} unprocessed
        </Badge>
      ) : reasons ? (
        <Badge tone="warning" title={reasons}>
          Would throttle
        </Badge>
      ) : (
        <span class="muted">OK</span>
      )}{" "}
      {injected && <Badge tone="note">injected</Badge>}
      {byTest && <Badge>by the test</Badge>}
      {attempt > 1 && <Badge>attempt {attempt}</Badge>}
    </>
  );
}
