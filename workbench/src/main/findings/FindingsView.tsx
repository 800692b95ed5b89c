import "./findings.css";
import { type CallSource, type Finding, placeOf, type Report, readReport, sourceName, subjectId } from "../api/report";
import { change, link, tableLink } from "../shell/address";
import type { ViewProps } from "../shell/context";
import { ForgetTraffic } from "../traffic/ForgetTraffic";
import { NoTraffic } from "../traffic/NoTraffic";
import { Segmented } from "../ui/controls";
import { count, dollars, number, words } from "../ui/format";
import { useRemote } from "../ui/hooks";
import { Icon } from "../ui/Icon";
import { Badge, Empty, List, Loaded, Stat } from "../ui/parts";

const SEVERITIES = ["error", "warning", "note"] as const;

/** Where to look at what a rule saw, and where to change it, if not among the table's items. */
const PLACES: [rules: RegExp, view: string, name: string][] = [
  [/hot-key|cardinality|time-bucket|counter|throttled|sharding/, "partitions", "See the partitions"],
  [/scan|filter|pagination|sort-key|lsi-fetch/, "query", "Try a query"],
  [/index|projection|amplification|\bttl|capacity-mode/, "design", "Change the design"],
  [/throttled|capacity-mode/, "metrics", "See the metrics"],
];

const STATUSES: Record<Finding["status"], string> = {
  enforced: "",
  advisory: "Fails a run only with --strict",
  unconfirmed: "Unconfirmed",
};

const idOf = (finding: Finding) => `${finding.rule} ${subjectId(finding)}`;

export function FindingsView({ params }: ViewProps) {
  const remote = useRemote("report", readReport, 3_000);
  const severity = params.get("severity");
  return (
    <Loaded remote={remote}>
      {(report) => {
        const findings = report.findings.filter((finding) => !severity || finding.severity === severity);
        const chosen = findings.find((finding) => idOf(finding) === params.get("finding")) ?? findings[0];
        if (report.findings.length === 0) return <Nothing report={report} />;
        const tally = (level: string) =>
          count(report.findings.filter((finding) => finding.severity === level).length, level);
        return (
          <>
            <div class="toolbar">
              <Segmented<string | null>
                label="Severity"
                value={severity}
                options={[[null, "All"], ...SEVERITIES.map((level) => [level, tally(level)] as const)]}
                onChange={(level) => change({ severity: level })}
              />
              <span class="muted grow">from {count(report.run?.calls ?? 0, "call")}</span>
              <ForgetTraffic onForgotten={remote.reload} />
            </div>
            <div class="findings">
              <nav aria-label="Findings">
                {findings.map((finding) => (
                  <a
                    key={idOf(finding)}
                    class={finding.severity}
                    aria-current={finding === chosen}
                    href={link(["findings"], { severity, finding: idOf(finding) })}
                  >
                    <Icon name={finding.severity === "note" ? "info" : "warning"} />
                    <b>{finding.title}</b>
                    <small class="muted clip">
                      {sourceName(finding)} {finding.operation && `· ${finding.operation}`}
                    </small>
                  </a>
                ))}
                <Omissions report={report} />
              </nav>
              {chosen && <Detail finding={chosen} report={report} />}
            </div>
          </>
        );
      }}
    </Loaded>
  );
}

function Nothing({ report }: { report: Report }) {
  if (!report.run?.calls) return <NoTraffic />;
  return (
    <Empty icon="check" title={`Nothing to report in ${count(report.run.calls, "call")}`}>
      <p>
        Some bugs show only on a bad day. <a href={link(["switches"])}>Turn on the hazards</a>, and run your tests
        again.
      </p>
      <Omissions report={report} />
    </Empty>
  );
}

function Omissions({ report: { suppressed, caveats } }: { report: Report }) {
  const lines = [
    ...suppressed.map(({ finding, reason }) => `Suppressed: ${finding.rule} on ${sourceName(finding)}. ${reason}`),
    ...caveats,
  ];
  return (
    <>
      {lines.map((line) => (
        <p key={line} class="muted omission">
          {line}
        </p>
      ))}
    </>
  );
}

function Sources({ sources }: { sources: CallSource[] }) {
  return (
    <List headings={["Called at", "In the test", ">Times"]}>
      {sources.map((source) => (
        <tr key={`${placeOf(source)} ${source.test}`}>
          <td class="mono">{placeOf(source)}</td>
          <td class="fill" title={source.test ?? ""}>
            {source.test}
          </td>
          <td class="number">{number(source.count)}</td>
        </tr>
      ))}
    </List>
  );
}

function Detail({ finding, report }: { finding: Finding; report: Report }) {
  const { table, index, keys, callSite, sources } = finding;
  const pattern = report.patterns.find((candidate) => subjectId(candidate) === subjectId(finding));
  const places = PLACES.filter(([rules]) => rules.test(finding.rule));
  return (
    <article class="stack" aria-label={finding.title}>
      <header>
        <div class="row">
          <Badge tone={finding.severity}>{words(finding.severity)}</Badge>
          <code class="muted">{finding.rule}</code>
          <span class="muted">{STATUSES[finding.status]}</span>
        </div>
        <h2>{finding.title}</h2>
        <span class="muted">{sourceName(finding)}</span>
      </header>
      <section>
        <h3>What was seen</h3>
        <p>{finding.message}</p>
      </section>
      <section class="fix">
        <h3>What to change</h3>
        <p>{finding.fix}</p>
        {sources.some((source) => source.file) && (
          <p class="muted">
            To accept it, put the comment <code>hotpart-suppress {finding.rule}: your reason</code> above the line.
          </p>
        )}
      </section>
      <section class="stack">
        <h3>Evidence</h3>
        {finding.operation && (
          <code>
            <b>{finding.operation}</b> {finding.shape}
          </code>
        )}
        {pattern && (
          <div class="stats">
            <Stat name="Calls" value={number(pattern.calls)} />
            <Stat name="Units a call" value={number((pattern.readUnits + pattern.writeUnits) / pattern.calls)} />
            <Stat name="A million calls" value={dollars(pattern.dollarsPerMillionCalls)} />
          </div>
        )}
        {keys.length > 0 && (
          <code>
            {keys.map((key) => (
              <div key={key}>{key}</div>
            ))}
          </code>
        )}
        {sources.length > 0 ? <Sources sources={sources} /> : callSite && <code>at {callSite}</code>}
        <div class="row wrap">
          <a
            class="button"
            href={link(["traffic"], { show: "patterns", table, pattern: pattern && subjectId(pattern) })}
          >
            See the access pattern{pattern ? "" : "s"}
          </a>
          <a class="button" href={tableLink(table, "items", { index })}>
            See the items
          </a>
          {places.map(([, view, name]) => (
            <a key={view} class="button" href={tableLink(table, view, { index })}>
              {name}
            </a>
          ))}
        </div>
      </section>
    </article>
  );
}
