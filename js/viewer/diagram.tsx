// The states, and the path that the plan has taken through them.

import type { Edge, PlanView } from "./source.ts";

const [HALF_WIDTH, HALF_HEIGHT, ROW, LOW_ROW, GAP] = [47, 17, 76, 146, 134];

export function Diagram({ plan }: { plan: PlanView }) {
  const row = plan.states.filter((state) => state !== "PIVOT");
  const width = row.length * GAP - 30;
  const x = (state: string) => 52 + GAP * row.indexOf(state === "PIVOT" ? "EXECUTE" : state);
  const taken = plan.edges.filter((edge) => edge.taken > 0);
  const visited = new Set(taken.flatMap((edge) => [edge.from, edge.to]));

  /** Its outline, and where its count goes. */
  function course({ from, to }: Edge): [string, number, number] {
    const [a, b, top, bottom] = [x(from), x(to), ROW - HALF_HEIGHT, ROW + HALF_HEIGHT];
    if (to === "PIVOT") return [`M${a} ${bottom}Q${a} ${LOW_ROW} ${b + HALF_WIDTH + 3} ${LOW_ROW}`, a - 6, LOW_ROW - 6];
    if (from === "PIVOT")
      return [`M${a - HALF_WIDTH} ${LOW_ROW}Q${b} ${LOW_ROW} ${b} ${bottom + 3}`, b + 6, LOW_ROW - 6];
    if (b - a === GAP) return [`M${a + HALF_WIDTH} ${ROW}H${b - HALF_WIDTH - 3}`, (a + b) / 2, ROW - 9];
    const [rise, inset] = Math.abs(b - a) > GAP ? [62, b > a ? 0 : 12] : [30, -14];
    const [start, end] = [a + inset, b - inset];
    return [
      `M${start} ${top}C${start} ${top - rise} ${end} ${top - rise} ${end} ${top - 3}`,
      (a + b) / 2,
      top - rise * 0.75 - 5,
    ];
  }

  const path = taken.map(({ from, to, taken: times }) => `${from} to ${to}${times > 1 ? `, ${times} times` : ""}`);
  const [top, height] = plan.states.includes("PIVOT")
    ? [0, 168]
    : taken.some((edge) => x(edge.to) - x(edge.from) !== GAP)
      ? [0, 100]
      : [52, 48];
  return (
    <svg
      class="diagram"
      viewBox={`0 ${top} ${width} ${height}`}
      style={{ maxWidth: `${width * 1.1}px` }}
      role="img"
      aria-label={`Now in ${plan.state}. ${path.join("; ")}`}
    >
      {["open", "taken"].map((kind) => (
        <marker
          id={kind}
          class={kind}
          viewBox="0 0 8 8"
          refX="6"
          refY="4"
          markerWidth="8"
          markerHeight="8"
          markerUnits="userSpaceOnUse"
          orient="auto"
        >
          <path d="M0 0L8 4L0 8z" />
        </marker>
      ))}
      {plan.edges.map((edge) => {
        const [outline, labelX, labelY] = course(edge);
        const kind = edge.taken > 0 ? "taken" : "open";
        return (
          <g class={`edge ${kind}`}>
            <path d={outline} marker-end={`url(#${kind})`} />
            {edge.taken > 1 && (
              <text x={labelX} y={labelY}>
                ×{edge.taken}
              </text>
            )}
          </g>
        );
      })}
      {plan.states.map((state) => (
        <g
          class={`node ${state === plan.state ? "current" : visited.has(state) ? "visited" : ""}`}
          transform={`translate(${x(state)} ${state === "PIVOT" ? LOW_ROW : ROW})`}
        >
          <rect x={-HALF_WIDTH} y={-HALF_HEIGHT} width={2 * HALF_WIDTH} height={2 * HALF_HEIGHT} rx={HALF_HEIGHT} />
          <text y="4">{state}</text>
        </g>
      ))}
    </svg>
  );
}
